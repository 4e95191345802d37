from typing import Literal


def answer_trade(
    world: World, user: Entity, trader: Entity, given: dict, asked: dict, choice: Literal["accept", "decline"]
) -> str:
    """Accept a trade, or send the goods back."""
    if choice == "accept":
        world.run("pay", price=asked)
        world.run("recover", gains=given)
        world.record("trade", f"{user['name']} and {trader['name']} shake on a trade.", "🤝")
    world.run("recover", user=trader, gains=asked if choice == "accept" else given)
    world.tell(trader, f"{user['name']} {choice}s your offer.")
    used = world.artifact() or {}  # the offer, or the law in it that declines when time is up
    world.remove(used if used["holder"] == user["id"] else used["holder"])
    return ""
