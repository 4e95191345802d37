def forge_artifact(
    world: World,
    name: str,
    emoji: str,
    tool: str,
    wish: str,
    proof: dict,
    power: float,
    stats: list[str],
    when: dict | None = None,
) -> str:
    """Bind a wished tool to an artifact that nobody holds yet, priced by its power. With when, to a law."""
    mana = min(round(power / 3), 90) if power >= 3 else 0
    cooldown = min(1 + round(power / 8), 120)
    if when:
        # A law pays in time what a button pays in mana. One that only renews a boost must leave no gap.
        seconds = when["seconds"] if when["steady"] else max(when["seconds"], cooldown + mana)
        made = world.make_law(name, when["trigger"], tool, about=when["about"], seconds=seconds, look=emoji)
        made["description"] = wish
    else:
        cost = {"mana": mana} if mana and "mana" in stats else {}
        made = world.make_artifact(name, emoji, tool, description=wish, cooldown=cooldown, cost=cost)
    world.certify(made, proof)
    return made["id"]
