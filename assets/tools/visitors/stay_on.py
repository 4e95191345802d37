import random


def stay_on(world: World, soul: Entity, keeps: list[str], village: bool) -> str:
    """Make a villager of a visitor who has gone. It keeps its legs, and the artifacts in keeps."""
    x, y, place = soul["kiosk_door"].split(" ", 2)
    world.move(soul, int(x) + random.randint(-7, 7), int(y) + random.randint(-5, 5), place)
    for held in world.held(soul):
        if held["id"] not in keeps:
            world.remove(held)
    story = "Came for a visit, and stayed."
    if village:
        # The world knows what its villagers need, so one is made to hand all of that over.
        twin = world.find(world.run("add_villager", name=soul["name"], at=[soul["x"], soul["y"]])) or {}
        for held in world.held(twin):
            world.give(held, soul)
        mind = world.mind(twin)
        world.set_nature(soul, mind["traits"], mind["leanings"])
        world.set_opinion(soul, None, mind["opinions"].get("", 0.25))
        for stat in ("food", "rest", "company", "cheer", "speed"):
            if stat in twin:
                soul[stat] = twin[stat]
        story += " " + twin["description"].partition(". ")[2]
        world.remove(twin)
    else:
        world.set_nature(soul, ["curious"], {"tries": 1})
    soul["description"] = story.strip()
    world.record("newcomer", f"{soul['name']} has come to stay.", "🏡", soul, None, 0.5)
    return f"{soul['name']} stays on."
