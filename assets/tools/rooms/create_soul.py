def create_soul(world: World, name: str, locationId: str, type: str = "npc") -> str:
    """Put a new person in a room."""
    soul = world.spawn(name, "", 2, -1, kind="soul", place=locationId)
    soul.update({"speed": 2, "type": type})
    world.run("dress", target=soul)
    return soul["id"]
