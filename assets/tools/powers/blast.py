def blast(world: World, user: Entity, damage: int = 8, radius: int = 3) -> str:
    """Hurt everyone around me."""
    for other in world.nearby(user, radius):
        other["hp"] -= damage
    return "The air shakes."
