def move_on(world: World, soul: Entity, belongings: list[str]) -> str:
    """Let a visitor of long ago leave the world, with what it built there."""
    world.record("farewell", f"{soul['name']} sets out on the road again.", "👋", soul)
    world.show("sparkle", [soul["x"], soul["y"]], color="gold")
    for each in [*belongings, soul["id"]]:
        if found := world.find(each):
            world.remove(found)
    return ""
