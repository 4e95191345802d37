import random

FISH = [("🐟", 1, 2.0), ("🐠", 2, 1.4), ("🐡", 4, 1.0)]  # each with its worth, and the seconds that it stays


def bite(world: World, user: Entity, turn: int = 0) -> str:
    """Bring fish to a float, each bigger and quicker than the last. After any of them, all may be gone."""
    if turn % 2:
        user["catch"] = 0
        world.set_look(user, {"emoji": "🔴", "size": 0.3})
        if turn // 2 + 1 == len(FISH) or random.random() < 0.25:
            world.show("rise", [user["x"], user["y"]], emoji="💨")
            world.remove(user)
        else:
            world.later(random.uniform(1.5, 3), "bite", turn=turn + 1)
    else:
        emoji, user["catch"], seconds = FISH[turn // 2]
        world.set_look(user, {"emoji": emoji, "size": 0.9})
        world.show("ring", user, color="white")
        world.later(seconds, "bite", turn=turn + 1)
    return ""
