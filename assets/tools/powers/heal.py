def heal(world: World, user: Entity, target: Entity, amount: int = 15) -> str:
    """Heal the target."""
    target["hp"] += amount
    return f"{target['name']} is healed."
