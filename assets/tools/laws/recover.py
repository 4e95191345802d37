def recover(world: World, user: Entity, stat: str, amount: int) -> str:
    """Give the user back a little of a stat."""
    user[stat] = user.get(stat, 0) + amount
    return ""
