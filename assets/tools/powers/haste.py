def haste(world: World, user: Entity, amount: int = 3, seconds: int = 6) -> str:
    """Raise my speed for a while."""
    world.boost(user, "speed", amount, seconds)
    return "Your feet feel light."
