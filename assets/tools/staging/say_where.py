def say_where(world: World, player: Entity, subject: Entity) -> str:
    """Put in words where something is, as seen from a player."""
    steps, way = world.distance(player, subject), world.bearing(player, subject)
    if subject["place"] != player["place"]:
        return way
    return f"close to {player['name']}" if steps < 7 else f"{5 * round(steps / 5)} steps to the {way}"
