def set_down(world: World, pattern: str, tile: Tile, place: str = "", seconds: int = 0) -> str:
    """Set a copy of a pattern on a tile, for good or for some seconds."""
    made = world.copy(pattern)
    world.move(made, tile[0], tile[1], place)
    if seconds:
        world.later(seconds, "fade", user=made)
    return made["id"]
