def lay_road(world: World, terrain: str, through: list[list[int]], width: int = 2, place: str = "") -> str:
    """Lay a road, a river or a passage through a row of tiles."""
    tiles = set()
    for index in range(1, len(through)):
        (x, y), (to_x, to_y) = through[index - 1], through[index]
        steps = max(abs(to_x - x), abs(to_y - y), 1)
        for step in range(steps + 1):
            left, top = round(x + (to_x - x) * step / steps), round(y + (to_y - y) * step / steps)
            tiles.update([(left + dx, top + dy) for dx in range(width) for dy in range(width)])
    for x, y in sorted(tiles):
        world.set_tile(x, y, terrain, place)
    return "A road is laid."
