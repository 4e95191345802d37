def warp(world: World, user: Entity, to: Tile) -> str:
    """Jump, and leave a crater."""
    world.set_tile(user["x"], user["y"], "crater")
    world.move(user, to[0], to[1])
    return "Whoosh."
