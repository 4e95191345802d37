"""What there is to do in a new world: creatures, treasures, and the goals that lead to them."""

from typing import Any

import msgspec

from game.master.creating.book import Design
from game.master.creating.borrowing import run
from game.master.creating.lands import sources
from game.master.creating.site import WAYS, Site, Tile, ground_of
from game.master.creating.smithing import Power
from game.master.names import the

PEDESTAL = 2, 1
ATTACKS = (1.5, 2.5), (5, 3.4)  # range and cooldown, by turns


def creature(site: Site, index: int, design: Design, power: Power) -> None:
    """Each is stronger than the last, and the last is the boss."""
    boss, land = _is_boss(site, index), _land_of(site, index)
    name, emoji, color = design["name"], site.picture("creatures", design["looks_like"]), design["color"]
    (reach, cooldown), damage = ATTACKS[index % 2], 14 if boss else 4 + land
    attack = {"name": design["attack"], "emoji": emoji, "damage": damage, "radius": 1 + boss}
    attack |= {"reach": reach + boss, "cooldown": cooldown + boss}
    site.add_tool(power)
    site.run("define_power_attack", attack=attack, power=power.tool.name, bound=power.args)
    look = {"emoji": emoji, "size": 1.05, "tint": color and site.color(color)}
    body: dict[str, Any] = {
        "hp": 16 + 12 * land,
        "speed": 2.4,
        "loot": {"gold": 2 + land},
        "stardust": 4 + land,
    }
    if boss:
        look |= {"size": 2.6, "tint": "", "glow": "#a04060"}
        body = {"hp": 120 * (land + 1), "speed": 1.8, "loot": {"gold": 80, "gems": 5}, "stardust": 45}
    where = f"{'rules' if boss else 'roams'} {site.lands()[land]['name']}, to the {site.way(land)}"
    body["lore"] = f"It {where}. Its attack is called {design['attack']}."
    site.run("define_creature", name=name, look=look, holds=[design["attack"], *["Slam"] * boss], **body)
    lair = {"creature": name, "rest": 180 if boss else 25}
    for offset in [(0, 0)] if boss else _lairs(site, land):
        den = list(site.heart(land, offset))
        site.run(
            "create_law", name=f"{name} lair", on="every", tool="keep_lair", seconds=2, at=den, args=lair
        )
    everyone = [*site.book.designs("creature"), design]
    site.rebind_kit("Wilds", lands=_wilds(site, everyone))
    if not index:
        site.rebind_kit("Gather", sources=sources(site, site.lands(), name))
    at = _statue(site, index, name, emoji, f"The {name} {where}. Beware of its {design['attack']}.")
    site.announce("creature", emoji, name, f"it {where}.", at)


def treasure(site: Site, index: int, design: Design, power: Power) -> None:
    """The first lies by the well, the last is the boss's, and the others are in the lands between."""
    name, emoji = design["name"], site.picture("things", design["looks_like"])
    site.add_tool(power)
    forged = {"name": name, "emoji": emoji, "tool": power.tool.name, "wish": power.description}
    tried = {"proof": msgspec.to_builtins(power.proof), "power": power.strength} | (
        {"when": power.when} if power.when else {}
    )
    site.run("forge_artifact", **forged, **tried, stats=["mana"])
    site.run("keep_pattern", artifact=name, args=power.args)
    land, at = _hiding_place(site, index)
    chest = {"loot": {"gold": 5 + 15 * index}, "stardust": 15, "item": name}
    look = {} if index else {"look": {"emoji": "🎁", "size": 0.9, "glow": "#c09030"}}
    site.borrow("Old Chest", name=_chest(name), args=chest, at=list(at), **look)
    where = f"it is hidden in {site.lands()[land]['name']}." if index else "it lies by the well. Tap it!"
    site.announce("artifact", emoji, name, where, None if index else at)


def story(site: Site) -> None:
    """The borrowed laws that had to wait for lands and creatures, and the goals."""
    lands, creatures = site.lands(), site.book.designs("creature")
    grounds, first = [ground_of(land) for land in lands], creatures[0]
    site.borrow("Old Chest", args=site.first.args("Old Chest")["args"] | {"wakes": first["name"]})
    site.borrow("Landmarks", args=site.first.args("Landmarks")["args"] | {"on": grounds})
    menu = site.first.args("Hammer")["menu"]
    for entry in menu.values():
        entry["on"] = grounds * ("grass" in entry["on"]) + entry["on"]
    site.borrow("Hammer", menu=menu)
    events = site.first.args("Events")["args"]
    ambush = {"news": f"An ambush! Beware of the {first['name']}.", "creatures": [first["name"]] * 3}
    ambush["emoji"] = site.picture("creatures", first["looks_like"])
    peaceful = [event for event in events["events"] if "creatures" not in event]
    site.borrow("Events", args=events | {"events": [*peaceful, ambush]})
    _goals(site)
    site.for_players.append(run("start_story"))
    site.run("unveil", news="The world is made. Its story begins.", emoji="🌟", at=[0, 0])


def _goals(site: Site) -> None:
    lands, creatures, treasures = (site.book.designs(kind) for kind in ("land", "creature", "treasure"))

    def goal(text: str, deed: str, at: Tile, stardust: int, **more: Any) -> None:
        site.run("add_quest", text=text, deed=deed, at=list(at), stardust=stardust, **more)

    def find(index: int) -> None:
        name = treasures[index]["name"]
        goal(f"Find {the(name)}", f"open {_chest(name)}", _hiding_place(site, index)[1], 15)

    find(0)
    site.borrow("goal wish", hint="The well grants wishes, and a full bar of ✨ stardust earns another.")
    wood = {"text": f"Get wood: tap Gather, then a {lands[0]['tall']}", "hint": ""}
    site.borrow("goal wood", at=list(site.corner("grove")), **wood)
    site.borrow("goal ore", at=list(site.corner("quarry")))
    site.borrow("goal get Sword")
    for land in range(1, len(lands)):
        heart = site.heart(land)
        for index, each in enumerate(creatures):
            if _land_of(site, index) == land:
                boss, name = _is_boss(site, index), each["name"]
                more = {"count": 1 if boss else 5, "gold": 10, "errand": True}
                hint = f"Its {each['attack']} lands on red ground. Step off it, then hit back."
                goal(
                    f"Beat {the(name)} in {lands[land]['name']}",
                    f"beat {name}",
                    heart,
                    20 + 20 * boss,
                    hint=hint,
                    **more,
                )
        for index in range(1, len(treasures)):
            if _hiding_place(site, index)[0] == land:
                find(index)
    site.borrow("goal fish", at=list(site.corner("pond")))
    site.borrow("goal sell")
    site.borrow("goal open Old Chest")
    site.borrow("goal open Standing Stone")
    site.run("add_quest", text="Hunt in the wilds", deed="beat", count=10, stardust=25, gold=25, errand=True)


def _is_boss(site: Site, index: int) -> bool:
    return index == len(site.book.outline["creatures"])


def _land_of(site: Site, creature: int) -> int:
    return site.last_land if _is_boss(site, creature) else 1 + creature % site.last_land


def _lairs(site: Site, land: int) -> list[Tile]:
    """On the way in, so that they are met before the land's chest or its boss."""
    dx, dy = WAYS[site.way(land)]
    return [(-13 * dx + 4 * dy, -13 * dy + 4 * dx), (-9 * dx - 5 * dy, -9 * dy - 5 * dx)]


def _wilds(site: Site, creatures: list[Design]) -> dict[str, Any]:
    common = [(index, each["name"]) for index, each in enumerate(creatures) if not _is_boss(site, index)]
    return {
        ground_of(land): {
            "name": land["name"],
            "creatures": [name for index, name in common if _land_of(site, index) == number]
            or [common[0][1]],
            "by night": [common[-1][1]],
        }
        for number, land in enumerate(site.lands())
    }


def _statue(site: Site, index: int, name: str, emoji: str, warning: str) -> Tile:
    """By the road that leads to the creature, so that it is seen from the well."""
    (dx, dy), along = WAYS[site.way(_land_of(site, index))], 0
    for earlier in range(index):
        along += 2 * (site.way(_land_of(site, earlier)) == site.way(_land_of(site, index)))
    at = (dx * (8 + along), -1) if dx else (-1, dy * (5 + along))
    look, options = {"emoji": emoji, "size": 1.2, "tint": "#b8b4c4"}, {"near": 2, "cooldown": 0}
    sign = {"tool": "read_sign", "args": {"text": warning}, "options": options}
    site.run("add_artifact", name=f"{name} statue", look=look, at=list(at), **sign)
    return at


def _hiding_place(site: Site, treasure: int) -> tuple[int, Tile]:
    if not treasure:
        return 0, PEDESTAL
    if treasure == len(site.book.outline["treasures"]) - 1:
        return site.last_land, site.heart(site.last_land, (0, -3))
    lap, land = divmod(treasure - 1, site.last_land)
    return land + 1, site.heart(land + 1, (2 - lap, 1))


def _chest(treasure: str) -> str:
    return f"{treasure} box"
