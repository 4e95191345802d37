def lay_road(world: World, terrain: str, through: list[list[int]], width: int = 2, place: str = "") -> str:
    """Lay a road through a row of tiles."""
    for index in range(1, len(through)):
        (x, y), (to_x, to_y) = through[index - 1], through[index]
        steps = max(abs(to_x - x), abs(to_y - y), 1)
        for step in range(steps + 1):
            for corner in range(width * width):
                dx, dy = (to_x - x) * step / steps, (to_y - y) * step / steps
                world.set_tile(x + dx + corner % width, y + dy + corner // width, terrain, place)
    return "A road is laid."
