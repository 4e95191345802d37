def give_artifact(world: World, player: Entity, name: str, power: Entity) -> str:
    """Invent a magic artifact and give it to a player who has earned it, or struggles and needs it."""
    power["name"] = name
    world.give(power, player)
    world.show("burst", player, color="gold", emoji="✨")
    world.tell(player, f"🎁 {name} is yours: {power['description']}")
    folk = [each for each in world.nearby(player, 12) if world.mind(each)["traits"] and not each["player"]]
    other = world.run("lend_twin", power=power, soul=folk[0]) if folk else ""
    return f"{player['name']} is given {name} ({power['description']}){other and f', and {other} its twin'}."
