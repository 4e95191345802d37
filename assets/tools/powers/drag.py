def drag(world: World, user: Entity, target: Entity, tiles: int = 3) -> str:
    """Pull the target towards me."""
    world.pull(target, user, tiles)
    return f"{target['name']} is hauled in."
