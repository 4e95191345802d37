def chain_lightning(world: World, user: Entity, target: Entity, damage: int = 8) -> str:
    """Shock the target, and everyone close to the target except me."""
    target["hp"] -= damage
    for other in world.nearby(target, 2):
        if other != user:
            other["hp"] -= damage
    return "Lightning leaps."
