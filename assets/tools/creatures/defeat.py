def defeat(world: World, user: Entity, loot: dict, stardust: int) -> str:
    """End a creature that has no health left. Every player near has the whole reward, however it fell."""
    if user["hp"] > 0:
        return ""
    worth = 0.75 + 0.25 * user.get("level", 1)
    for soul in world.players(user, 16):
        for good, amount in loot.items():
            soul[good] = soul.get(good, 0) + round(amount * worth)
        world.run("credit", soul=soul, deed=f"beat {user['breed']}", stardust=stardust * worth)
    world.show("burst", [user["x"], user["y"]], color="white", emoji="🪙")
    if stardust >= 20:
        world.record("victory", f"{user['name']} is beaten!", "🏆")
    world.remove(user)
    return ""
