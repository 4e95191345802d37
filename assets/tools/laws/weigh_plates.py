def weigh_plates(
    world: World, user: Entity, plates: list[list[int]], gate: Tile, shut: str, ajar: str, seconds: int = 12
) -> str:
    """Open a gate for a while when someone or something is on every plate, or a player is shut in."""
    if world.tile(gate[0], gate[1]) != shut or not world.players(user, 16):
        return ""
    kinds = ("soul", "thing", "artifact")
    pressed = [plate for plate in plates if any(world.nearby(plate, 1.5, kind) for kind in kinds)]
    for plate in pressed:
        world.show("sparkle", plate, color="cyan")
    if len(pressed) == len(plates) or world.players(user, 2.5):
        world.set_tile(gate[0], gate[1], ajar)
        world.show("burst", gate, color="cyan", emoji="🔓")
        world.later(seconds, "regrow", tile=gate, was=ajar, becomes=shut, place=user["place"])
    return ""
