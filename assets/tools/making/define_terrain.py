def define_terrain(
    world: World,
    name: str,
    color: str,
    pattern: str = "",
    height: float = 0,
    solid: bool = False,
    scenery: list | None = None,
    density: float = 0,
) -> str:
    """Declare a kind of ground, and what grows on it."""
    world.define_terrain(name, color, pattern, height, solid, scenery, density)
    return f"There can now be {name}."
