def trade(
    world: World, user: Entity, spent: str = "gold", price: int = 4, bought: str = "mana", amount: int = 20
) -> str:
    """Turn some of one of my stats into another."""
    if user[spent] < price:
        world.refuse(f"Not enough {spent}.")
    user[spent] -= price
    user[bought] += amount
    return f"You gain {bought}."
