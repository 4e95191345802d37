BRIGHT = "🔥💡🕯🔦🏮🪔🌟⭐✨☀🌞🌕🌙"


def find_light(world: World, soul: Entity, radius: int = 6) -> str:
    """Name whatever glows or burns near a soul, the soul included."""
    for kind in ("thing", "artifact", "soul"):
        for each in [soul, *world.nearby(soul, radius, kind)[:12]]:
            look = world.look(each)
            if look["glow"] or each.get("light") or (look["emoji"] and look["emoji"][0] in BRIGHT):
                return each["name"]
    return ""
