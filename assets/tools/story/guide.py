import math

ARROWS = ["➡️", "↘️", "⬇️", "↙️", "⬅️", "↖️", "⬆️", "↗️"]


def guide(world: World, user: Entity) -> str:
    """Keep a player's goal on screen, with the way to it. The window marks the spot in goal_at."""
    quest = world.find(user.get("quest", ""))
    if not quest:
        return ""
    goal = quest["description"]
    if quest["deeds"] > 1:
        goal += f" ({user['progress']}/{quest['deeds']})"
    if "goal_at" not in user:
        world.define_stat("goal_at", show="hidden", guarded=True)
    user["goal_at"] = f"{user['outdoors']} {quest['goal_x']} {quest['goal_y']}" if "goal_x" in quest else ""
    if "goal_x" in quest and user["place"] == user["outdoors"]:
        across, down = quest["goal_x"] - user["x"], quest["goal_y"] - user["y"]
        steps = math.hypot(across, down)
        if steps > 3:
            goal += f" {ARROWS[round(math.atan2(down, across) / math.pi * 4) % 8]} {5 * round(steps / 5)}"
        elif quest["deed"] == "arrive":
            return world.run("credit", soul=user, deed="arrive")
    user["goal"] = goal
    return ""
