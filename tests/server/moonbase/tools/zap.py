def zap(world: World, user: Entity, other: Entity) -> str:
    """Charge another robot."""
    other["charge"] += 5
    return "Bzzt."
