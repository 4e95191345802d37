"""The village round the well: its houses, its work, its magic ground and its people."""

from game.engine.world import slug
from game.master.creating.book import Design
from game.master.creating.borrowing import run
from game.master.creating.lands import plaza, surface
from game.master.creating.palette import mixed
from game.master.creating.site import Site, ground_of
from game.master.creating.smithing import Power
from game.master.likeness import named_in

FIXTURES = "Anvil", "Bed", "House", "Lamp", "Market", "Pantry"
INN, HOUSE = (-4, -4), (4, -4)
HOMES = (-3, -1), (3, 0), (-5, 2), (5, 2), (1, 4), (8, 0), (-7, 0), (-2, 6)
MAGIC = [-3, 5], [-13, 2], [13, 2], [3, -8]
SKINS = "#ffdcbd", "#f2c29b", "#d9a070", "#a9704a", "#7d4e32"
HAIRS = "#2e2338", "#5a3825", "#d9632f", "#f5cf58", "#e9e9f0"
MANNERS = "affable", "careful", "diligent", "easygoing", "fair", "frugal", "merry", "patient", "restless"


def village(site: Site, design: Design, magic: Power) -> None:
    home = site.lands()[0]
    site.run("paint", terrain=ground_of(home), at=[[0, 0]], size=[13, 7])
    plaza(site)
    site.borrow("water", color=mixed("#36a6d6", site.color(design["water"]), 0.7), scenery=[])
    _work(site)
    _houses(site, design)
    _magic_ground(site, design, magic)
    _weather(site, home)
    pet = {"emoji": site.picture("creatures", design["pet"]), "size": 0.8}
    site.run("create_animal", name=design["pet"].title(), look=pet, at=[4, 4], cry="🎵")


def villager(site: Site, index: int, design: Design) -> None:
    chance, at = site.chance(f"villager {index}"), HOMES[index]
    look = {
        "skin": chance.choice(SKINS),
        "hair": chance.choice(HAIRS),
        "hair_style": chance.choice(["short", "long", "buns", "spiky"]),
        "cloth": site.color(chance.choice(list(site.palette.colors))),
        "hat": design["hat"],
    }
    traits = [design["trait"], *chance.sample(MANNERS, 2)]
    site.run("add_villager", name=design["name"], look=look, at=list(at), traits=traits, past=design["past"])
    site.announce("soul", "🧑", design["name"], f"{design['past']}.", at)


def _work(site: Site) -> None:
    """Something to gather in each corner, and projects for the villagers."""
    (x, y) = site.corner("pond")
    site.run("paint", terrain="water", at=[[x, y]], size=[4, 2])
    site.run(
        "add_plot",
        name="bridge",
        terrain="planks",
        corner=[x, y - 2],
        size=[1, 5],
        reason="It is a long way round the pond.",
    )
    (x, y) = site.corner("grove")
    site.run("paint", terrain="trees", at=[[x, y]], size=[2, 1])
    site.run("paint", terrain="blossom", at=[[x - 4, y], [x + 3, y + 2], [x + 4, y - 1]])
    (x, y) = site.corner("quarry")
    site.run("paint", terrain="dirt", at=[[x, y]], size=[3, 2])
    rocks = [[x + dx, y + dy] for dx, dy in ((-2, 0), (0, -1), (1, 0), (2, 1), (-1, 1), (2, -1))]
    site.run("paint", terrain="rocks", at=rocks)
    (x, y) = site.corner("field")
    site.run("paint", terrain="soil", at=[[x, y]], size=[2, 1], square=True)
    site.run("paint", terrain="wheat", at=[[x + 2, y + dy] for dy in (-1, 0, 1)])
    site.borrow("garden", corner=[-6, -8])
    site.borrow("west plot", corner=[-6, 10])
    site.borrow("east plot", corner=[4, 10])
    site.borrow("Anvil")
    site.borrow("Market")
    site.run("set_down", pattern="Campfire", tile=[-3, 3])
    site.borrow("Lamp", at=[[-4, 1], [3, -2], [3, 3]])


def _houses(site: Site, design: Design) -> None:
    home = site.lands()[0]
    house, ornament = site.picture("buildings", design["hall"]), site.picture("scenery", home["small"])
    inn, accent = slug(design["inn"]), site.color(home["accent"])
    site.run("paint", terrain="yard", at=[list(INN), list(HOUSE)], size=[1, 0], square=True)
    look = {"emoji": house, "size": 2.8, "glow": "#b07828"}
    site.run(
        "add_building", name=design["inn"], at=list(INN), size=[5, 3], floor="planks", icon=house, look=look
    )
    site.borrow("Bed", place=inn)
    site.borrow("Pantry", place=inn)
    site.run("set_down", pattern="Campfire", tile=[0, -3], place=inn)
    own = {"emoji": site.picture("buildings", design["house"]), "size": 2.4, "tint": accent}
    site.run("place_things", name="House", look=look | own, at=[list(HOUSE)])
    adorned = {"name": home["small"].title(), "look": {"emoji": ornament, "size": 0.9}}
    site.run("place_things", **adorned, at=[[-2, -3], [2, -3], [-6, 2], [7, 2]])
    site.run("place_things", **adorned, at=[[-5, 3], [5, 3], [2, -3]], place=inn)
    site.announce("land", house, design["inn"], "the inn of a new village.", INN)


def _weather(site: Site, home: Design) -> None:
    """A weather of its own comes first, and snow falls only where it lies."""
    falling, light = (
        site.picture("scenery", home["small"]),
        mixed(site.color(home["accent"]), "#ffffff", 0.75),
    )
    own = {"news": f"A {home['small']} shower sets in!", "icon": falling, "light": light, "falling": falling}
    usual = site.first.args("Sky")["args"]["weathers"]
    usual = [each for each in usual if each["falling"] != "❄️" or named_in(home["ground"], ("snow", "ice"))]
    site.run("rebind", artifact="Sky", args={"weathers": [own, *usual]})


def _magic_ground(site: Site, design: Design, magic: Power) -> None:
    """A law of this world, which every player holds: it fires on ground that glows."""
    home, name, sign = site.lands()[0], design["magic"], site.picture("scenery", design["sign"])
    accent, terrain = site.color(home["accent"]), f"{name.lower()} ground"
    glowing = [
        {"emoji": sign, "size": 0.5, "glow": mixed(accent, "#000000", 0.4)},
        {"emoji": "✨", "size": 0.4},
    ]
    ground = surface(site, home) | {"color": mixed(accent, "#9ff0e0", 0.7), "height": 3.5}
    site.run("define_terrain", name=terrain, **ground, scenery=glowing, density=0.7)
    wilds = [list(site.heart(land, (-5, 7))) for land in range(1, site.last_land + 1)]
    site.run("paint", terrain=terrain, at=[*MAGIC, *wilds], size=[1, 1])
    site.add_tool(magic)
    law = {"on": "step", "about": terrain, "seconds": 8}
    site.run("add_held_law", name=name, look=sign, tool=magic.tool.name, args=magic.args, **law)
    site.run("rebind", artifact="Arrival", args={"kit": [*site.first.args("Arrival")["args"]["kit"], name]})
    site.for_players.append(run("hand_out", pattern=name))
    site.announce("law", sign, name, f"step on the glowing ground. {magic.description}", (-3, 5))
