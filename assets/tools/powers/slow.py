def slow(world: World, user: Entity, target: Entity, amount: int = 3, seconds: int = 4) -> str:
    """Lower the target's speed for a while."""
    world.boost(target, "speed", -amount, seconds)
    return f"{target['name']} can hardly move."
