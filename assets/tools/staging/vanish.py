def vanish(world: World, user: Entity) -> str:
    """Take the user out of the world in a puff, unless a player has taken it over."""
    if not user["player"]:
        if user["place"] and not user["holder"]:
            world.show("burst", user, color="violet")
        world.remove(user)
    return ""
