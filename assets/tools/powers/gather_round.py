def gather_round(world: World, user: Entity, radius: int = 6) -> str:
    """Pull everyone around me closer."""
    for other in world.nearby(user, radius):
        world.pull(other, user, 3)
    return "All are drawn to you."
