def meditate(world: World, user: Entity, amount: int = 4, seconds: int = 8) -> str:
    """Restore my mana little by little."""
    world.over_time(user, "mana", amount, seconds)
    return "Your mind clears."
