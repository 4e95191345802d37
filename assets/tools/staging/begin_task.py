def begin_task(
    world: World,
    player: Entity,
    text: str,
    mark: Entity,
    touch: bool = False,
    pay: dict | None = None,
    prize: Entity | None = None,
    seconds: int = 480,
) -> str:
    """Set a player a task beside the story's goal. It is done when its mark is gone or, with touch, reached.

    The mark lasts no longer than the task, unless nothing is to be won by it.
    """
    world.define_stat("task", "📜", show="text", guarded=True)
    world.define_stat("task_at", show="hidden", guarded=True)  # by which the window marks the way
    args = {"text": text, "mark": mark["id"], "touch": touch, "pay": pay or {}}
    args["until"] = world.time() + seconds
    law = world.make_law("Task", "every", "follow_task", args, player, seconds=1, reach="world")
    player.update({"task": text, "task_at": ""})
    if prize:
        world.give(prize, law)
    if pay or prize:
        world.later(seconds + 2, "vanish", user=mark)
    return ""
