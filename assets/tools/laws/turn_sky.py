import random

HOURS = [("#ffffff", "☀️")] * 6 + [("#ffd2a8", "🌇")] + [("#7f86c8", "🌙")] * 2 + [("#f3cfd8", "🌅")]


def turn_sky(world: World, user: Entity, weathers: list[dict], day_seconds: int = 600) -> str:
    """Light the land for the hour of the day. Every few minutes, bring on the next weather or clear it."""
    now = world.time()
    if now >= user.get("weather_until", 240):
        spell = user["weather_spell"] = user.get("weather_spell", 0) + 1
        user["weather_until"] = now + (random.randint(80, 120) if spell % 2 else random.randint(240, 360))
        if spell % 2:
            world.record("weather", weathers[spell // 2 % len(weathers)]["news"], "☁️")
    spell = user.get("weather_spell", 0)
    weather = weathers[spell // 2 % len(weathers)] if spell % 2 else {}
    light, icon = HOURS[int(now % day_seconds / day_seconds * len(HOURS))]
    if weather and icon != "🌙":
        light, icon = weather["light"], weather["icon"]
    world.set_sky(light, icon, weather.get("falling", ""))
    return ""
