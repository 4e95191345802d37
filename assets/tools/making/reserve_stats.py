def reserve_stats(world: World, names: list[str]) -> str:
    """Declare stats in which the world's own tools keep their notes: hidden, and closed to wished tools."""
    for name in names:
        world.define_stat(name, show="hidden", guarded=True)
    return f"{len(names)} stats are reserved."
