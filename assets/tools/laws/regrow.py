def regrow(world: World, tile: Tile, was: str, becomes: str, place: str = "") -> str:
    """Turn a tile into something else, unless it has been changed meanwhile."""
    if world.tile(tile[0], tile[1], place) == was:
        world.set_tile(tile[0], tile[1], becomes, place)
    return ""
