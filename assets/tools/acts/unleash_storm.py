def unleash_storm(world: World, player: Entity, spot: Tile, thing: str, name: str) -> str:
    """Start a short storm of falling things to dodge, when a player stands idle or all is too quiet."""
    cloud = world.spawn(name, {"emoji": "🌩️", "size": 2}, spot[0], spot[1], place=player["place"], fixed=True)
    world.make_law("Pelting", "every", "pelt", {"emoji": thing}, cloud, seconds=2.5, reach="world")
    world.later(25, "vanish", user=cloud)
    world.sound("drum", cloud)
    return f"{name} breaks over {player['name']}. Step off the red ground!"
