def meet(world: World, user: Entity, target: Entity, seconds: int = 4) -> str:
    """Have two villagers stop for each other, or refuse if the other is not one, or is busy."""
    if target == user or target["player"] or "cheer" not in target or world.mind(target)["busy"]:
        world.refuse(f"{target['name']} has no time for that.")
    world.engage(user, seconds)
    world.engage(target, seconds)
    return ""
