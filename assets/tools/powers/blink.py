def blink(world: World, user: Entity, tile: Tile) -> str:
    """Move me at once to the spot that I point at."""
    world.move(user, tile[0], tile[1])
    return "You vanish and reappear."
