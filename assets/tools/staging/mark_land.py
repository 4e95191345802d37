def mark_land(world: World, name: str, emoji: str, tile: Tile, place: str, radius: float) -> str:
    """Raise the landmark that bears a land's name, and greets each player who first comes near."""
    look = {"emoji": emoji, "size": 2.2, "glow": "#8070c0"}
    landmark = world.spawn(name, look, tile[0], tile[1], place=place, fixed=True)
    world.make_law("Name", "every", "greet_comers", {"radius": radius}, landmark, seconds=2, reach="world")
    return landmark["id"]
