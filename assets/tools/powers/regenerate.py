def regenerate(world: World, user: Entity, stat: str = "mana", amount: int = 4, seconds: int = 8) -> str:
    """Restore one of my stats little by little."""
    world.over_time(user, stat, amount, seconds)
    return f"Your {stat} creeps back."
