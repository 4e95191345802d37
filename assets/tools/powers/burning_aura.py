def burning_aura(world: World, user: Entity, pulses: int = 4) -> str:
    """Surround me with an aura that keeps hurting those around me."""
    for second in range(pulses):
        world.later(second + 1, "blast", damage=3, radius=2)
    return "Flames circle you."
