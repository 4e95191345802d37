def wind_up(world: World, user: Entity, target: Entity, damage: int, radius: float, emoji: str) -> str:
    """Stop, and aim a blow at where the target stands. It lands a second later, so it can be dodged."""
    world.walk(user, [0, 0], "speed")
    world.show("rise", user, color="red", emoji="❗")
    world.sound("growl", user)
    damage = round(damage * (0.8 + 0.2 * user.get("level", 1)))
    return world.run("threaten", tile=[target["x"], target["y"]], damage=damage, radius=radius, emoji=emoji)
