def roll(world: World, user: Entity, heading: Direction) -> str:
    """Roll on."""
    world.walk(user, heading, "thrust")
    return ""
