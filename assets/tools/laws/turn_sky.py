SKIES = [("#ffffff", "☀️")] * 6 + [("#ffd2a8", "🌇")] + [("#7f86c8", "🌙")] * 2 + [("#f3cfd8", "🌅")]


def turn_sky(world: World, day_seconds: int = 600) -> str:
    """Light the land for the hour of the day."""
    light, icon = SKIES[int(world.time() % day_seconds / day_seconds * len(SKIES))]
    world.set_sky(light, icon)
    return ""
