import random


def feel_weather(world: World, user: Entity, seconds: int = 5) -> str:
    """Snow slows whoever is far from a fire or a lamp. A storm sends lightning after those in the open."""
    falling = world.place()["falling"]
    if falling not in ("❄️", "⚡") or world.run("find_light", soul=user):
        return ""
    if falling == "❄️":
        world.boost(user, "speed", -1.2, seconds)
        world.show("rise", user, color="lightblue", emoji="🥶")
    elif abs(user["x"]) + abs(user["y"]) > 20:
        tile = [user["x"] + random.randint(-2, 2), user["y"] + random.randint(-2, 2)]
        world.run("threaten", tile=tile, damage=15, radius=1.5, emoji="⚡")
    return ""
