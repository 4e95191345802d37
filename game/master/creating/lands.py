"""The lands of a new world."""

from typing import Any

from game.master.creating.book import Design
from game.master.creating.palette import mixed
from game.master.creating.site import WAYS, Site, ground_of, growth_of

# Height, wetness and warmth, well apart, so that each land also comes back in the endless wilds.
CLIMATES = [
    (0.5, 0.45, 0.5),
    (0.55, 0.7, 0.45),
    (0.5, 0.25, 0.75),
    (0.6, 0.45, 0.2),
    (0.85, 0.6, 0.55),
    (0.4, 0.75, 0.75),
    (0.8, 0.25, 0.35),
]
HOME_RADIUS, RADIUS = 26, 25


def plaza(site: Site) -> None:
    site.run("paint", terrain="stone", at=[[0, 0]], size=[4, 2])
    site.run("paint", terrain="plinth", at=[[0, -1]])


def land(site: Site, index: int, design: Design) -> None:
    ground, growth, tall = ground_of(design), growth_of(design), site.picture("scenery", design["tall"])
    small, accent = site.picture("scenery", design["small"]), site.color(design["accent"])
    strewn = [{"emoji": small, "size": 0.55}, {"emoji": small, "size": 0.42, "tint": accent}]
    site.run("define_terrain", name=ground, **surface(site, design), scenery=strewn, density=0.06)
    site.run("define_terrain", name=growth, **surface(site, design), **standing(site, design))
    grows = {"ground": ground, "scatter": {growth: 0.06 if index else 0.025, "rocks": 0.003}}
    if index and index == site.last_land:
        grows["scatter"] = {growth: 0.05, "gemstones": 0.006}
    site.run("add_biome", name=f"{design['name']} beyond", climate=list(CLIMATES[index]), **grows)
    heart = [*site.heart(index), RADIUS] if index else [0, 0, HOME_RADIUS]
    site.run("add_biome", name=design["name"], heart=heart, **grows)
    site.rebind_kit("Gather", sources=sources(site, site.lands(design), ""))
    if index:
        _road(site, index)
        site.announce("land", tall, design["name"], f"{ground}, to the {site.way(index)}.")
    else:
        site.run("add_biome", name="lake", ground="water", climate=[0.08, 0.5, 0.5])
        site.run("add_biome", name="river", ground="water", winding=3)
        _match_home(site, design)
        site.announce("land", tall, design["name"], f"{ground}, all around the well.", (0, 0))


def surface(site: Site, land: Design) -> dict[str, Any]:
    return {
        "color": site.color(land["color"]),
        "pattern": land["pattern"],
        "height": 3,
    }


def standing(site: Site, land: Design, tinted: bool = False) -> dict[str, Any]:
    tall, accent = site.picture("scenery", land["tall"]), site.color(land["accent"])
    looks = [{"emoji": tall, "size": size, "tint": accent} for size in (1.3, 1.55)]
    natural = [{"emoji": tall, "size": size} for size in (1.15, 1.4, 1.7)]
    tinted |= land["tall"] in ("tree", "bush")  # which would be green in any land
    return {"solid": True, "scenery": looks if tinted else [*natural, *looks], "density": 1}


def sources(site: Site, lands: list[Design], creature: str) -> dict[str, Any]:
    """What Gather gets from each terrain. The first world's creatures do not live here, so this one wakes."""
    known: dict[str, Any] = site.first.args("Gather")["args"]["sources"]
    for each in lands:
        own = {"leaves": ground_of(each), "emoji": site.picture("scenery", each["tall"])}
        known[growth_of(each)] = known["trees"] | own
    if lands:
        known["blossom"]["leaves"] = ground_of(lands[0])
    for source in known.values():
        if "wakes" in source:
            source.update(wakes=creature, risk=min(source["risk"], 0.15) if creature else 0)
    return known


def _match_home(site: Site, home: Design) -> None:
    """Shared tools know some terrains by name. These keep their names, and take on the look of home."""
    color, ground = site.color(home["color"]), surface(site, home)
    path = mixed(mixed(color, "#b89468", 0.55), "#ffffff", 0.12)
    site.borrow("trees", **ground, **standing(site, home))
    site.borrow("blossom", **ground, **standing(site, home, tinted=True))
    for name in ("stumps", "hedge", "flowers", "yard"):
        site.borrow(name, **ground)
    for name in ("dirt", "rocks"):
        site.borrow(name, color=path)
    for name in ("stone", "plinth"):
        site.borrow(name, color=mixed("#bdb4b0", site.color(home["accent"]), 0.3))


def _road(site: Site, index: int) -> None:
    (dx, dy), (x, y) = WAYS[site.way(index)], site.heart(index)
    start = [[5 * dx, 3 * dy], [16 * dx, 12 * dy]] if index <= len(WAYS) else [list(site.heart(index - 4))]
    bend = site.chance(f"road {index}").choice([-3, 3])
    middle = [(start[-1][0] + x) // 2 + bend * dy, (start[-1][1] + y) // 2 + bend * dx]
    site.run("lay_road", terrain="dirt", through=[*start, middle, [x, y]])
    site.run("paint", terrain="stone", at=[[x, y]], size=[6, 4] if index == site.last_land else [3, 2])
