def fade(world: World, user: Entity, unless_within: int = 0) -> str:
    """Take the user out of the world, unless a player is that near."""
    if not (unless_within and world.players(user, unless_within)):
        world.remove(user)
    return ""
