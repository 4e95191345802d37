def add_held_law(
    world: World, name: str, look: str, on: str, tool: str, args: dict, about: str = "", seconds: float = 0
) -> str:
    """Make the pattern of a law with local reach, which watches whoever is given a copy."""
    return world.make_law(name, on, tool, args, world.find("master"), about, seconds, look)["id"]
