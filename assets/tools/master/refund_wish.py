def refund_wish(world: World, soul: Entity, refund: dict) -> str:
    """Give a soul back what it paid for a wish."""
    for stat, amount in refund.items():
        soul[stat] = soul.get(stat, 0) + amount
    return f"{soul['name']} has the wish back."
