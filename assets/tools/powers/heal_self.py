def heal_self(world: World, user: Entity, amount: int = 15) -> str:
    """Heal me."""
    user["hp"] += amount
    return "You feel better."
