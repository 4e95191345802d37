def forge_artifact(
    world: World,
    name: str,
    emoji: str,
    tool: str,
    wish: str,
    proof: dict,
    power: float,
    refund: dict,
    stats: list[str],
) -> str:
    """Bind a wished tool to an artifact, priced by its power, and wrap it as a gift that nobody holds yet."""
    cost = {"mana": min(round(power / 3), 90)} if "mana" in stats and power >= 3 else {}
    cooldown = min(1 + round(power / 8), 120)
    prize = world.make_artifact(name, emoji, tool, description=wish, cooldown=cooldown, cost=cost)
    world.certify(prize, proof)
    args = {"prize": prize["id"], "refund": refund}
    gift = world.make_artifact(name, emoji, "open_gift", args, description=wish, slot="offer", reach="world")
    world.give(prize, gift)
    return gift["id"]
