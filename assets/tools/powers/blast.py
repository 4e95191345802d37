def blast(world: World, user: Entity, damage: int = 8, radius: int = 3, stat: str = "hp") -> str:
    """Hurt everyone around me, or take away another of their stats."""
    for other in world.nearby(user, radius):
        other[stat] -= damage
    return "The air shakes."
