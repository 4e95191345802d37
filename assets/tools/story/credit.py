def credit(world: World, soul: Entity, deed: str, stardust: float = 0) -> str:
    """Note a player's deed. It may meet the goal, and it earns stardust towards the next wish."""
    if soul.get("away"):
        return ""
    quest = world.find(soul.get("quest", ""))
    if quest and quest["deed"] in (deed, deed.split(" ")[0]):  # a goal to "beat" is met by "beat Wolf"
        soul["progress"] += 1
        if soul["progress"] >= quest["deeds"]:
            stardust += quest["prize_stardust"]
            soul["gold"] = soul.get("gold", 0) + quest["prize_gold"]
            world.show("burst", soul, color="gold", emoji="⭐")
            world.sound("fanfare", soul)
            world.record("goal", f"{soul['name']} met a goal: {quest['description']}", "🎯", soul)
            world.run("next_goal", soul=soul)
        world.run("guide", user=soul)
    if stardust and "stardust" in soul:
        # Deeds count for more the longer a wish has been in coming, so quick and slow players keep pace.
        waited = world.time() - soul["levelled_at"]
        soul["stardust"] += stardust * min(2.5, 0.3 + (waited / 340) ** 3)
    return ""
