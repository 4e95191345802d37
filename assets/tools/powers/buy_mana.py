def buy_mana(world: World, user: Entity, price: int = 4, amount: int = 20) -> str:
    """Trade 4 of my gold for 20 mana."""
    if user["gold"] < price:
        world.refuse("Not enough gold.")
    user["gold"] -= price
    user["mana"] += amount
    return "The coins melt into mana."
