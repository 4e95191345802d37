def hurt(world: World, user: Entity, target: Entity, damage: int = 10) -> str:
    """Hurt the target."""
    target["hp"] -= damage
    return f"{user['name']} strikes {target['name']}."
