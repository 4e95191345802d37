def recover(world: World, user: Entity, gains: dict) -> str:
    """Give the user back a little of some stats."""
    for stat, amount in gains.items():
        user[stat] = user.get(stat, 0) + amount
    return ""
