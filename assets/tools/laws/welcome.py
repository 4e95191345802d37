import random

NAMES = "Ash Bramble Clover Dusk Ember Flint Hazel Lark Moss Rowan Sorrel Tansy"


def welcome(world: World, target: Entity, at: Tile, kit: list[str], stats: dict) -> str:
    """Give a new player a name, a look, a place beside the others, and copies of some patterns.

    A villager who is taken over keeps its name, look and place, and trades its own kit for a player's.
    """
    if target["place"]:
        for held in world.held(target):
            if held.get("tool") == "walk_to" or held.get("villagers_own"):
                world.remove(held)
        world.run("add_villager", at=[at[0], at[1] + 4])  # so that the village never empties
        target["speed"] = max(4, target["speed"])
        stats = {**stats, "wishes": target.get("wishes", 0)}  # or every villager would be three more
    else:
        names = NAMES.split()
        if target["name"] == "Wanderer":
            target["name"] = random.choice([name for name in names if not world.find(name)] or names)
        world.run("dress", target=target)
        spots = [[at[0] + dx, at[1]] for dx in (0, 1, -1, 2, -2)]
        x, y = ([spot for spot in spots if not world.nearby(spot, 0)] or spots)[0]
        world.move(target, x, y)
        world.record("arrival", f"{target['name']} arrives in the village.", "🧭", target)
    target.update(stats)
    target.update({"outdoors": target["place"], "levelled_at": round(world.time())})
    for pattern in kit:
        world.give(world.copy(pattern), target)
    world.run("next_goal", soul=target)
    return world.run("guide", user=target)
