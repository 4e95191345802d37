def hide_artifact(world: World, player: Entity, far: Tile, name: str, power: Entity) -> str:
    """Invent a magic artifact and hide it as treasure, for a player who explores or opens chests."""
    power["name"] = name
    cache = world.find(world.run("bury", tile=far, place=player["place"], loot={}, prize=power)) or {}
    world.run("begin_task", player=player, text=f"Seek {name}", mark=cache)
    where = world.run("say_where", player=player, subject=cache)
    return f"{name} ({power['description']}) lies hidden {where}."
