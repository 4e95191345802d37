def shove(world: World, user: Entity, target: Entity, tiles: int = 3) -> str:
    """Push the target away from me."""
    world.push(target, user, tiles)
    return f"{target['name']} flies back."
