def take_guise(world: World, soul: Entity, name: str, look: dict, mark: str) -> str:
    """Give a player's soul the name and look that its player chose. One that is no person keeps its look."""
    world.define_stat("guise", show="hidden", guarded=True)
    soul.update({"name": name, "guise": mark})
    if world.look(soul)["skin"]:
        world.set_look(soul, look)
    return f"{name} is dressed."
