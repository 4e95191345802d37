import random

FLOAT = {"emoji": "🔴", "size": 0.3}


def cast_line(world: World, user: Entity, tile: Tile) -> str:
    """Cast a float on the water. Fish bite sooner in the rain."""
    if any(each.get("angler") == user["id"] for each in world.nearby(user, 8, "artifact")):
        world.refuse("Your line is out. Tap Reel in when a fish bites.")
    bobber = world.make_artifact("Reel in", FLOAT, "reel_in", cooldown=0, near=4, reach="world")
    world.move(bobber, tile[0], tile[1])
    bobber["angler"] = user["id"]
    world.show("bolt", user, tile, emoji="🪝")
    world.later(
        random.uniform(1, 2) if world.place()["falling"] == "💧" else random.uniform(2, 5),
        "bite",
        user=bobber,
    )
    return "Reel in when one bites, or wait for a bigger one…"
