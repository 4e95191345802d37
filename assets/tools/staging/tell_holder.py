def tell_holder(world: World, artifact: Entity, text: str) -> str:
    """Give word to whoever holds an artifact."""
    holder = world.find(artifact["holder"]) if artifact["holder"] else None
    if holder and holder["player"]:
        world.tell(holder, text)
    return ""
