def steal(world: World, user: Entity, target: Entity, stat: str = "mana", amount: int = 8) -> str:
    """Steal some of a stat from the target, and give it to me."""
    taken = min(amount, target[stat])
    target[stat] -= taken
    user[stat] += taken
    return f"You take {taken} {stat}."
