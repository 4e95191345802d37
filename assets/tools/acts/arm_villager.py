def arm_villager(world: World, villager: Entity, name: str, power: Entity) -> str:
    """Invent a magic artifact for a villager to use, to match a player's work, wish or new gear."""
    power["name"] = name
    world.give(power, villager)
    world.set_goal(villager, f"try out {name}", power["tool"], seconds=180, times=2)
    world.show("burst", villager, color="gold", emoji="✨")
    return f"{villager['name']} is given {name} ({power['description']}), and means to try it."
