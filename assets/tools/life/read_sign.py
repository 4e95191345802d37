def read_sign(world: World, user: Entity, text: str) -> str:
    """Tell me what is written here."""
    world.tell(user, text)
    return ""
