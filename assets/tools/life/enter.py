def enter(world: World, user: Entity, place: str, at: Tile) -> str:
    """Go through a door."""
    world.move(user, at[0], at[1], place)
    return world.run("credit", soul=user, deed=f"enter {place}")
