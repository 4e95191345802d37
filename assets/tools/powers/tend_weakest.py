def tend_weakest(world: World, user: Entity, amount: int = 20) -> str:
    """Heal only the one near me who has the least health."""
    others = world.nearby(user, 5)
    if not others:
        world.refuse("Nobody is near.")
    weakest = min(others, key=lambda other: other["hp"])
    weakest["hp"] += amount
    return f"{weakest['name']} is tended."
