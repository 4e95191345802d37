def define_creature(
    world: World,
    name: str,
    look: dict,
    hp: int,
    speed: float,
    holds: list[str],
    loot: dict,
    stardust: int,
    mana: int = 30,
    lore: str = "",
) -> str:
    """Make the pattern of a wild creature. It holds copies of other patterns, and leaves loot when beaten."""
    creature = world.spawn(name, look, 0, 0)
    creature.update({"breed": name, "max_hp": hp, "hp": hp, "speed": speed, "max_mana": mana, "mana": mana})
    creature["description"] = lore or f"A wild {name}. It fights with {' and '.join(holds) or 'nothing'}."
    world.set_opinion(creature, None, -1)
    for pattern in holds:
        world.give(world.copy(pattern), creature)
    spoils = {"loot": loot, "stardust": stardust}
    world.make_law("Defeat", "empties", "defeat", spoils, creature, "hp", reach="world")
    world.make_law("Shyness", "every", "fade", {"unless_within": 34}, creature, seconds=10, reach="world")
    world.give(creature, world.find("master") or {})
    return creature["id"]
