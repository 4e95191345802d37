def walk_to(world: World, user: Entity, tile: Tile) -> str:
    """Walk to a spot, going round whatever is in the way."""
    world.walk_to(user, tile[0], tile[1], "speed")
    return ""
