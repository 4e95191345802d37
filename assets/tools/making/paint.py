def paint(
    world: World,
    terrain: str,
    at: list[list[int]],
    size: Tile | None = None,
    square: bool = False,
    place: str = "",
) -> str:
    """Cover an oval, or a rectangle, round each of some tiles. size is how far it goes across and down."""
    across, down = size or (0, 0)
    for x, y in at:
        for dy in range(-down, down + 1):
            for dx in range(-across, across + 1):
                if square or (dx / (across + 0.5)) ** 2 + (dy / (down + 0.5)) ** 2 <= 1:
                    world.set_tile(x + dx, y + dy, terrain, place)
    return f"The ground turns to {terrain}."
