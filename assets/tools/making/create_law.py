def create_law(
    world: World, name: str, on: str, tool: str, args: dict | None = None, about: str = "", seconds: float = 0
) -> str:
    """Make a law that watches the whole world."""
    return world.make_law(name, on, tool, args, about=about, seconds=seconds, reach="world")["id"]
