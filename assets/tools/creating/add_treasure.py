def add_treasure(world: World, forged: dict, args: dict) -> str:
    """Make the pattern of an artifact that has been on the proving ground, priced as a wished one is."""
    treasure = world.find(world.run("forge_artifact", **forged)) or {}
    world.bind(treasure, args)
    world.give(treasure, world.find("master") or {})
    return treasure["id"]
