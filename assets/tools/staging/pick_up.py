def pick_up(world: World, user: Entity, target: Entity, stat: str, amount: float) -> str:
    """Give a fallen gift to the player who steps on it."""
    if target["player"]:
        target[stat] = target.get(stat, 0) + amount
        world.sound("coin", target)
        world.remove(user)
    return ""
