def add_biome(
    world: World,
    name: str,
    ground: str,
    climate: list[float] | None = None,
    scatter: dict | None = None,
    heart: list[float] | None = None,
    winding: float = 0,
) -> str:
    """Let a biome grow: by its climate, or round a heart (x, y, radius), or as a winding band."""
    world.add_biome(name, ground, climate or [0.5, 0.5, 0.5], scatter, heart=heart, winding=winding)
    return f"{name} grows."
