def grant_respite(world: World, player: Entity, scenery: str, name: str) -> str:
    """Raise a refuge that heals and keeps monsters off, for a player who is hurt, fainted or overwhelmed."""
    look = {"emoji": scenery, "size": 1.6, "glow": "#60c070"}
    refuge = world.spawn(name, look, player["x"] + 1, player["y"], place=player["place"], fixed=True)
    world.make_law("Peace", "every", "shelter", {"radius": 6}, refuge, seconds=2, reach="world")
    world.run("shelter", user=refuge, radius=6)
    player["hp"] += player["max_hp"] // 3
    world.later(90, "vanish", user=refuge)
    return f"{name} shelters {player['name']} for a while. It heals, and no creature can come near."
