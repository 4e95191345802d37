def observe(world: World, user: Entity, target: Entity) -> str:
    """Take a good look at someone or something."""
    world.show("sparkle", target, color="white")
    if target["kind"] != "soul":
        return f"{target['name']}. {target['description']}"
    return f"{target['name']} has {target['hp']} health and {target['gold']} gold."
