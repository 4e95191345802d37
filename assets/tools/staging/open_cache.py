def open_cache(world: World, user: Entity, loot: dict) -> str:
    """Take what is hidden here."""
    if not user["player"] or user.get("away"):
        world.refuse("It will not open.")
    cache = world.artifact() or {}
    found = [f"{amount} {good}" for good, amount in loot.items()]
    for good, amount in loot.items():
        user[good] = user.get(good, 0) + amount
    for prize in world.held(cache):
        world.give(prize, user)
        found.append(prize["name"])
    what = " and ".join(found) or "nothing"
    world.show("burst", user, color="gold", emoji="✨")
    world.record("found", f"{user['name']} finds {what} in a hidden cache.", "🎁")
    world.remove(cache)
    return f"You find {what}!"
