def poison(world: World, user: Entity, target: Entity, damage: int = 3, seconds: int = 6) -> str:
    """Make the target lose health each second for a while."""
    world.over_time(target, "hp", -damage, seconds)
    return f"{target['name']} turns green."
