def hazard(
    world: World, target: Entity, damage: int, emoji: str, place: str, zone: list[int], dark: bool = False
) -> str:
    """Hurt a player who steps on bad ground within a zone (x, y, radius). A light makes dark ground safe.

    Anywhere else someone has made that ground, so it hurts wild creatures instead.
    """
    inside = (
        target["place"] == place
        and (target["x"] - zone[0]) ** 2 + (target["y"] - zone[1]) ** 2 <= zone[2] ** 2
    )
    at_risk = target["player"] if inside else target.get("breed")
    if at_risk and not (dark and world.run("find_light", soul=target)):
        target["hp"] -= damage
        world.show("rise", target, emoji=emoji)
    return ""
