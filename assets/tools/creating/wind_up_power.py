def wind_up_power(
    world: World, target: Entity, damage: int, radius: float, emoji: str, power: str, bound: dict
) -> str:
    """Aim a blow that can be dodged, and use a power on whoever it lands on."""
    world.later(1, "land_power", tile=[target["x"], target["y"]], radius=radius, power=power, bound=bound)
    return world.run("wind_up", target=target, damage=damage, radius=radius, emoji=emoji)
