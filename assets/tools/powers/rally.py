def rally(world: World, user: Entity, target: Entity, amount: int = 8, seconds: int = 5) -> str:
    """Heal the target, and make it faster for a while."""
    target["hp"] += amount
    world.boost(target, "speed", 2, seconds)
    return f"{target['name']} takes heart."
