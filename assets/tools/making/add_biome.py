def add_biome(world: World, name: str, ground: str, climate: list[float], scatter: dict | None = None) -> str:
    """Let a biome grow wherever the land has its height, wetness and warmth."""
    world.add_biome(name, ground, climate, scatter)
    return f"{name} grows."
