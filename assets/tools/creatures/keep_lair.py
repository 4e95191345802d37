def keep_lair(world: World, user: Entity, creature: str, level: int = 1, rest: int = 90) -> str:
    """Keep one creature here while a player is near. After it is beaten, the next takes a while to come."""
    if world.find(user.get("dweller", "")):
        if world.players(user, 24):
            user["empty_until"] = round(world.time()) + rest
    elif world.time() >= user.get("empty_until", 0) and world.players(user, 20):
        user["dweller"] = world.run("release", creature=creature, tile=[user["x"], user["y"]], level=level)
    return ""
