def converse(
    world: World,
    one: Entity,
    other: Entity,
    lines: list[str],
    summary: str,
    warmth: float = 0.2,
    news: int = 0,
    plan: str = "",
    emoji: str = "",
    quits: bool = False,
    intent: str = "",
    written: bool = False,
) -> str:
    """Have two villagers meet and say some lines in turn. What comes of it is settled when they part.

    Lines that the model has written are marked with a pen. Only one talk goes on within earshot.
    """
    now, gap = world.time(), world.distance(one, other)
    if [soul for soul in [one, other, *world.nearby(other, 9)[:12]] if soul.get("talks_until", 0) > now]:
        world.refuse("Others are talking.")
    if gap > 20 or one["player"] or other["player"]:
        world.refuse("They cannot meet.")
    starts = [0.3 + (gap / max(1, one["speed"]) if gap > 3.5 else 0)]
    for index, line in enumerate(lines):
        world.later(starts[-1], "call_out", user=other if index % 2 else one, words="✍️ " * written + line)
        starts.append(starts[-1] + min(6, 1.8 + len(line) / 22))
    for soul, partner in ((one, other), (other, one)):
        soul.update({"talks_until": round(now + starts[-1], 1), "talks_with": partner["id"]})
        soul["company"] = soul.get("company", 0) + 25
        world.engage(soul, starts[-1])
    if gap > 3.5:
        world.walk_to(one, other["x"] + (2 if one["x"] > other["x"] else -2), other["y"], "speed")
    outcome = {"warmth": warmth, "news": news, "plan": plan, "emoji": emoji, "quits": quits, "intent": intent}
    world.later(starts[-1], "part", user=one, target=other, summary=summary, written=written, **outcome)
    return ""
