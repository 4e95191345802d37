def sap(world: World, user: Entity, target: Entity, stat: str = "mana", amount: int = 9) -> str:
    """Destroy some of the target's stat."""
    target[stat] -= amount
    return f"{target['name']} loses {stat}."
