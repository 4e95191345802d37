def travel(world: World, user: Entity, to: str, home: Tile) -> str:
    """Take me home, or to a friend's side."""
    friends = [soul for soul in world.players(user) if f"🧑 {soul['name']}" == to and soul != user]
    world.show("burst", [user["x"], user["y"]], color="skyblue", emoji="✨")
    if friends:
        world.move(user, friends[0]["x"] + 1, friends[0]["y"], friends[0]["place"])
    elif to.startswith("🧑"):
        world.refuse("That friend cannot be found.")
    else:
        world.move(user, home[0], home[1], user["outdoors"])
    world.show("ring", user, color="skyblue")
    return ""
