def add_quest(
    world: World,
    text: str,
    deed: str,
    count: int = 1,
    hint: str = "",
    at: Tile | None = None,
    stardust: int = 10,
    gold: int = 0,
    patience: int = 300,
    errand: bool = False,
) -> str:
    """Add a goal to the end of the story. After the last, those that are errands come round by chance.

    It is met when tools have credited its deed count times, and passed over after patience seconds afoot.
    """
    master = world.find("master") or {}
    earlier = [each for each in world.held(master) if "deed" in each]
    quest = world.spawn("Quest", "📜", 0, 0)
    quest.update({"description": text, "deed": deed, "deeds": count, "hint": hint, "patience": patience})
    quest.update({"prize_stardust": stardust, "prize_gold": gold, "errand": errand})
    if at:
        quest["goal_x"], quest["goal_y"] = at
    if earlier:
        earlier[-1]["next_quest"] = quest["id"]
    world.give(quest, master)
    return quest["id"]
