def inspire(world: World, user: Entity, quality: str = "luck", amount: int = 5, seconds: int = 5) -> str:
    """Raise my luck, or another of my qualities, for a while."""
    world.boost(user, quality, amount, seconds)
    return f"Your {quality} rises."
