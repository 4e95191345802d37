def pick_up(world: World, user: Entity, target: Entity, stat: str, amount: float, briefly: bool) -> str:
    """Give a fallen gift to the player who steps on it."""
    if target["player"]:
        world.run("bestow", user=target, stat=stat, amount=amount, briefly=briefly, emoji="✨")
        world.sound("coin", target)
        world.remove(user)
    return ""
