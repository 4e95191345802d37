def follow_task(
    world: World, user: Entity, text: str, mark: str, touch: bool, pay: dict, until: float
) -> str:
    """Keep a player's task on screen with the way to it, and hand over its reward when it is done."""
    law, aim = world.artifact() or {}, world.find(mark)
    late = world.time() > until
    if aim and not late and not (touch and world.distance(user, aim) <= 2):
        user["task"] = f"{text}, {world.run('say_where', player=user, subject=aim)}"
        if "task_at" in user:
            user["task_at"] = f"{aim['place']} {aim['x']} {aim['y']}"
        return ""
    prizes = world.held(law)
    if late:
        world.tell(user, f"📜 The moment has passed: {text}")
    elif pay or prizes:
        for good, amount in pay.items():
            user[good] = user.get(good, 0) + amount
        for prize in prizes:
            world.give(prize, user)
        won = " and ".join([f"{n} {good}" for good, n in pay.items()] + [each["name"] for each in prizes])
        world.show("burst", user, color="gold", emoji="🏆")
        world.sound("fanfare", user)
        world.tell(user, f"🏆 Well done! You win {won}.")
        world.record("task", f"{user['name']} finished a quest, and won {won}: {text}", "🏆", importance=0.6)
        if "levelled_at" in user:
            world.run("credit", soul=user, deed="task", stardust=10)
        if aim:
            world.run("vanish", user=aim)
    user.update({name: "" for name in ("task", "task_at") if name in user})
    world.remove(law)
    return ""
