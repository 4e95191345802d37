def remove_thing(world: World, subject: Entity) -> str:
    """Remove, banish or get rid of a creature or a thing."""
    if subject["holder"] or "tool" in subject or world.mind(subject)["traits"]:
        world.refuse(f"Only creatures and scenery can be removed, and {subject['name']} is neither.")
    name = subject["name"]
    world.remove(subject)
    return f"{name} is gone."
