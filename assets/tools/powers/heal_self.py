def heal_self(world: World, user: Entity, amount: int = 15) -> str:
    """Heal the user."""
    user["hp"] += amount
    return f"{user['name']} feels better."
