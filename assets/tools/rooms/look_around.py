def look_around(world: World, soulId: str) -> str:
    """Describe the room where someone stands."""
    soul = world.find(soulId)
    if not soul:
        world.refuse(f"There is no {soulId}.")
        return ""
    return world.run("describe_location", locationId=soul["place"])
