def land_blow(world: World, user: Entity, tile: Tile, damage: int, radius: float, emoji: str) -> str:
    """Hurt whoever is round a spot, except the user's own kind."""
    world.show("burst", tile, color="orangered", emoji=emoji)
    for other in world.nearby(tile, radius):
        own_kind = other.get("breed") if user.get("breed") else other["player"] and other != user
        if not own_kind:
            other["hp"] -= damage
    return ""
