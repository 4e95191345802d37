def unveil(world: World, user: Entity, news: str, emoji: str, at: Tile | None = None) -> str:
    """Show off something that has just been made, and free any player whom new land has grown over."""
    world.record("creation", news, emoji)
    if at:
        world.show("ring", at, color="gold")
        world.show("burst", at, color="gold", emoji="✨")
    for soul in world.players(user):
        if not world.is_open(soul["x"], soul["y"], soul["place"]):
            world.move(soul, soul["x"], soul["y"], soul["place"])
    return ""
