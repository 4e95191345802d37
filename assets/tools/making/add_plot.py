import json


def add_plot(
    world: World,
    name: str,
    terrain: str,
    corner: Tile,
    size: Tile,
    reason: str = "",
    look: dict | None = None,
) -> str:
    """Mark out a project that villagers may take up. One with no reason is kept for an idea of their own."""
    tiles = [[corner[0] + dx, corner[1] + dy] for dy in range(size[1]) for dx in range(size[0])]
    plot = world.spawn(name, "", corner[0], corner[1], fixed=True)
    plot.update({"plot": json.dumps(tiles), "lays": terrain, "was": world.tile(corner[0], corner[1])})
    plot.update(
        {"reason": reason, "crown": json.dumps(look or {}), "laid": 0, "builders": "", "worked_at": 0}
    )
    world.make_law("Wear", "every", "tend_plot", holder=plot, seconds=10, reach="world")
    return plot["id"]
