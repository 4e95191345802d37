def pass_gate(world: World, user: Entity, place: str, at: Tile) -> str:
    """Go through."""
    if not user["player"]:
        world.refuse("It is shut.")
    world.move(user, at[0], at[1], place)
    return ""
