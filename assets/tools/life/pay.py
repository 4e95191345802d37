def pay(world: World, user: Entity, price: dict) -> str:
    """Take a price from the user, or refuse and say what is lacking."""
    lacking = [
        f"{cost - user.get(good, 0)} more {good}" for good, cost in price.items() if user.get(good, 0) < cost
    ]
    if lacking:
        world.refuse(f"You need {' and '.join(lacking)}.")
    for good, cost in price.items():
        user[good] -= cost
    return ""
