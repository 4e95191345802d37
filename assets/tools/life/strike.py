def strike(world: World, user: Entity, damage: int = 6, reach: float = 2.3, emoji: str = "") -> str:
    """Hit the nearest wild creature. Each of my levels adds to the blow."""
    foes = [
        other for other in world.nearby(user, reach) if other.get("breed") and world.opinion(other, user) <= 0
    ]
    if not foes:
        world.refuse("No creature is within reach.")
    foes[0]["hp"] -= damage + user.get("level", 1) - 1
    world.show("bolt" if emoji else "slash", user, foes[0], color="white", emoji=emoji)
    return ""
