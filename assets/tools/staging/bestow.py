def bestow(world: World, user: Entity, stat: str, amount: float, briefly: bool, emoji: str) -> str:
    """Carry out a law of the Game Master's on whoever lives under it."""
    if briefly:
        world.boost(user, stat, amount, 4)
    else:
        user[stat] = user.get(stat, 0) + amount
    world.show("rise", user, color="violet", emoji=emoji)
    return ""
