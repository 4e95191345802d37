def create_law(
    world: World,
    name: str,
    on: str,
    tool: str,
    args: dict | None = None,
    about: str = "",
    seconds: float = 0,
    holder: Entity | None = None,
    at: Tile | None = None,
    place: str = "",
) -> str:
    """Make a law with world reach. It watches its holder, or stands on a tile, or watches the whole world."""
    law = world.make_law(name, on, tool, args, holder, about, seconds, reach="world")
    if at:
        world.move(law, at[0], at[1], place)
    return law["id"]
