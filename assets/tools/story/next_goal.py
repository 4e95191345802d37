import random


def next_goal(world: World, soul: Entity) -> str:
    """Give a player the story's next goal or, once the story is told, an errand."""
    quests = [each for each in world.held(world.find("master") or {}) if "deed" in each]
    last = world.find(soul.get("quest", ""))
    if last and "next_quest" not in last:
        soul["story_told"] = True
    if soul.get("story_told"):
        following = random.choice([each for each in quests if each["errand"] and each != last] or quests)
    else:
        following = world.find(last["next_quest"]) if last else quests[0] if quests else None
    if following:
        soul.update({"quest": following["id"], "progress": 0})
        if following["hint"]:
            world.tell(soul, following["hint"])
    return ""
