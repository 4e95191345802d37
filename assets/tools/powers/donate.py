def donate(world: World, user: Entity, target: Entity, stat: str = "mana", amount: int = 6) -> str:
    """Give some of my own stat to the target."""
    given = min(amount, user[stat])
    user[stat] -= given
    target[stat] += given
    return f"You give {given} {stat}."
