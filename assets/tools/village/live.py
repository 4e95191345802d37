import random

WANES = {"food": 2, "rest": 1.5, "company": 2, "cheer": 1.5}
HELLOS = ["Hello", "Good day", "Well met"]


def live(world: World, user: Entity) -> str:
    """Let a villager's needs grow, and give one who has no goal something to aim at."""
    for need, amount in WANES.items():
        user[need] = user.get(need, 0) - amount
    lacks = [need for need in WANES if user[need] < 20] + ["gold"] * (user["gold"] < 2)
    user["lacking"] = user.get("lacking", 0) + 1 if lacks else min(0, user.get("lacking", 0) + 1)
    mind, now = world.mind(user), round(world.time())
    for player in [] if mind["busy"] else world.players(user, 5)[:1]:
        if now - player.get("greeted_at", -99) > 90 and player["id"] not in mind["opinions"]:
            player["greeted_at"] = now
            world.sway(user, player, 0.05)
            world.say(user, f"{random.choice(HELLOS)}, {player['name']}! I am {user['name']}.")
    if mind["goal"]:
        return ""
    well = world.find("Wishing Well") if lacks and user["lacking"] > 12 else None
    if well and world.distance(user, well) < 40:
        user.update({"lacking": -60, "longs_for": lacks[0]})
        world.set_goal(user, f"wish for {lacks[0]} at the well", "wish_for", well)
    rivals, friends = user.get("rivals", "").split(), user.get("friends", "").split()
    other = (
        world.find(random.choice(rivals + friends)) if rivals + friends and random.random() < 0.06 else None
    )
    if well or not other or world.distance(user, other) > 30:
        return ""
    if other["id"] in friends:
        if other["gold"] < user["gold"] - 4 or other.get("cheer", 100) < 35:
            world.set_goal(user, f"cheer up {other['name']}", "give_gift", other)
    elif random.random() < 0.35 + 0.3 * mind["leanings"].get("make_up", 0):
        world.set_goal(user, f"make peace with {other['name']}", "make_up", other)
    else:
        vices = [vice for vice in ("mock", "pilfer") if mind["leanings"].get(vice, 0) > 0]
        world.set_goal(user, f"get even with {other['name']}", random.choice(["contest", *vices]), other)
    return ""
