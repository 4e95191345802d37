def conjure(world: World, user: Entity, stat: str = "mana", amount: int = 5) -> str:
    """Give me more of a stat."""
    user[stat] += amount
    return f"You gain {stat}."
