def give_artifact(world: World, player: Entity, name: str, power: Entity) -> str:
    """Invent a magic artifact and give it to a player who has earned it, or struggles and needs it."""
    power["name"] = name
    world.give(power, player)
    world.show("burst", player, color="gold", emoji="✨")
    world.tell(player, f"🎁 {name} is yours: {power['description']}")
    return f"{player['name']} is given {name} ({power['description']})."
