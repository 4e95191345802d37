def paint(world: World, terrain: str, at: Tile, size: Tile, square: bool = False, place: str = "") -> str:
    """Cover an oval, or a rectangle, with a terrain. size is how far it goes across and down from at."""
    across, down = size
    for dy in range(-down, down + 1):
        for dx in range(-across, across + 1):
            if square or (dx / (across + 0.5)) ** 2 + (dy / (down + 0.5)) ** 2 <= 1:
                world.set_tile(at[0] + dx, at[1] + dy, terrain, place)
    return f"The ground turns to {terrain}."
