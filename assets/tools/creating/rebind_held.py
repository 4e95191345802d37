def rebind_held(world: World, soul: Entity, name: str, args: dict) -> str:
    """Bind new arguments to the artifact or law of this name that a soul, or the Game Master, holds."""
    for held in world.held(soul):
        if held["name"] == name:
            world.bind(held, args)
    return f"{name} is rebound."
