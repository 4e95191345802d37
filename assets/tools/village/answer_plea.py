def answer_plea(world: World, soul: Entity) -> str:
    """Give a villager a little of what it lacks, whether or not the Game Master forges its wish."""
    lack = soul.get("longs_for", "gold")
    soul[lack] = soul.get(lack, 0) + (6 if lack == "gold" else 50)
    world.show("sparkle", soul, color="gold")
    return ""
