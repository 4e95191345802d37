def bury(world: World, tile: Tile, place: str, loot: dict, prize: Entity | None = None) -> str:
    """Set down a cache, which the first player to open it empties."""
    look = {"emoji": "🎁", "size": 0.9, "tint": "#b58cff", "glow": "#7040c0"}
    options = {"near": 1.5, "reach": "world", "cooldown": 0, "description": "The Game Master left this here."}
    cache = world.make_artifact("Hidden cache", look, "open_cache", {"loot": loot}, **options)
    world.move(cache, tile[0], tile[1], place)
    if prize:
        world.give(prize, cache)
    return cache["id"]
