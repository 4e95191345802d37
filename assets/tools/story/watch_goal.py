def watch_goal(world: World, user: Entity, seconds: int) -> str:
    """Pass over a goal that a player has chased for too long. Time spent still or away does not count."""
    law, quest, spot = world.artifact() or {}, world.find(user.get("quest", "")), f"{user['x']} {user['y']}"
    if not quest or law.get("last_spot") == spot:
        return ""
    chased = law.get("chased", 0) + seconds if law.get("chasing") == quest["id"] else 0
    law.update({"last_spot": spot, "chasing": quest["id"], "chased": chased})
    if chased > quest["patience"]:
        world.run("next_goal", soul=user)
    return world.run("guide", user=user)
