def hurt(world: World, user: Entity, target: Entity, damage: int = 10) -> str:
    """Hurt the target."""
    target["hp"] -= damage
    return f"{target['name']} is hurt."
