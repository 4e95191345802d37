import math
import random


def stir_wilds(world: World, user: Entity, lands: dict, safe: int = 28) -> str:
    """Name each land that a player enters, and let its creatures gather just out of sight; more by night."""
    land = lands.get(world.tile(user["x"], user["y"]))
    if user["place"] != user["outdoors"] or math.hypot(user["x"], user["y"]) < safe - 8:
        return ""
    if land and land["name"] not in user.get("lands", ""):
        user["lands"] = user.get("lands", "") + land["name"] + ". "
        world.record("discovery", f"{user['name']} discovers {land['name']}.", "🗺️")
        world.run("credit", soul=user, deed="discover", stardust=8)
    night, angle = world.place()["icon"] == "🌙", random.uniform(0, math.tau)
    x, y = round(user["x"] + 14 * math.cos(angle)), round(user["y"] + 10 * math.sin(angle))
    there = lands.get(world.tile(x, y))
    about = [other for other in world.nearby(user, 20) if other.get("breed")]
    if there and math.hypot(x, y) > safe and len(about) < 3 + 2 * night:
        creature = random.choice(there["creatures"] + (there.get("by night", []) if night else []))
        world.run("release", creature=creature, tile=[x, y])
    return ""
