def keep_lair(world: World, user: Entity, creature: str, level: int = 1, rest: int = 90) -> str:
    """Keep one creature here while a player is near. After it is beaten, the next takes a while to come."""
    now = round(world.time())
    if not world.players(user, 20):
        return ""
    if world.find(user.get("dweller", "")):
        user["watched_at"] = now
    elif user.get("dweller"):  # if nobody saw it go, it was not beaten: it only faded
        user.update({"dweller": "", "empty_until": now + rest if now - user["watched_at"] <= 5 else 0})
    elif now >= user.get("empty_until", 0):
        made = world.run("release", creature=creature, tile=[user["x"], user["y"]], level=level)
        user.update({"dweller": made, "watched_at": now})
    return ""
