def answer_plea(world: World, soul: Entity) -> str:
    """Give a villager a little of what it wished for, when the Game Master can forge nothing."""
    lack = soul.get("longs_for", "gold")
    soul[lack] = soul.get(lack, 0) + (6 if lack == "gold" else 50)
    world.show("sparkle", soul, color="gold")
    return ""
