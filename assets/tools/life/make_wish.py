def make_wish(world: World, user: Entity, wish: Wish) -> str:
    """Drop a wish into the well, for the Game Master to forge into an artifact."""
    if user.get("wishes", 0) < 1:
        world.refuse("You have no wishes left. Fill your stardust to earn another.")
    user["wishes"] -= 1
    world.request("wish", user, wish, {"wishes": 1})
    world.show("rise", user, color="gold", emoji="✨")
    return "Your wish sinks into the well."
