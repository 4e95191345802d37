def walk(world: World, user: Entity, direction: Direction) -> str:
    """Walk in a direction."""
    world.walk(user, direction, "speed")
    return ""
