INTENTS = {"give_gift": "bring {} a gift", "mock": "get even with {}", "contest": "outdo {}"}


def part(
    world: World,
    user: Entity,
    target: Entity,
    summary: str,
    warmth: float,
    news: int,
    plan: str,
    emoji: str,
    quits: bool,
    intent: str,
    written: bool,
) -> str:
    """End a talk: pass its news on, sway both speakers, and set them to what they have decided."""
    icon = "✍️" if written else "💢" if warmth < 0 else "💬"
    world.record("conversation", summary, icon, user, target, 0.4 if warmth < 0 else 0.1)
    world.retell(user, target, news)
    world.sway(user, target, warmth)
    world.sway(target, user, warmth)
    world.run("weigh_bond", target=target)
    if plan:
        return world.run("start_project", builders=[user["id"], target["id"]], name=plan, emoji=emoji)
    mind = world.mind(target)
    if quits and mind["wants"] == "toil":
        return world.run(
            "tend_plot", user=world.find(mind["target"]), quarrel=f"{user['name']} and {target['name']}"
        )
    if intent in INTENTS and not mind["goal"]:
        world.set_goal(target, INTENTS[intent].format(user["name"]), intent, user, 180)
    return ""
