import math
import random

NAMES = """Alder Amabel Anwen Arlo Aster Bartle Bede Berrin Bettany Birch Blythe Bodkin Briony Bryn Burdock
Calla Cedric Celandine Cobb Comfrey Corin Cosmo Cressida Dabney Damson Darrow Delphine Dilys Dob Dorrit
Dunstan Eda Edric Elowen Emmet Esme Fable Farrow Fenn Fennel Ferris Finch Gable Garnet Gideon Gilly Godwin
Greta Hamlin Harrow Hattie Hob Hollis Honor Ida Ingram Isolde Jasper Jessamy Jory Juniper Keir Kestrel Kit
Lavinia Linnet Lorne Lupin Mabel Madoc Merrin Millet Morwen Nan Ned Noll Oakes Olwen Orrin Osbert Peony
Perrin Piper Posy Quince Rafe Rook Rue Sedge Sukey Tamsin Teasel Tobit Ulric Una Vetch Wilf Winnow Yarrow
Zinnia"""
PASTS = [
    "Kept bees in the hills until the swarm left",
    "Ran away from a travelling circus",
    "Was a ferryman's child, and still fears deep water",
    "Baked for a duke, and burned one cake too many",
    "Was found as a baby beside the well",
    "Sailed for nine years and never learned to swim",
    "Lost a mill at cards",
    "Came for a wedding and never went home",
    "Mined gems until a golem objected",
    "Herded geese across the dunes",
    "Studied magic for a whole week",
    "Was snowed in on Frostcap for a winter",
]
HOPES = ["a roof that does not leak", "one true friend", "a full purse", "a quiet life", "a little fame"]
WOODS = ["trees", "blossom", "pines"]
# Each with its emoji, tool, bound arguments, cooldown and range. None of them uses up what players need.
KIT = {
    "Chat": ("💬", "chat", {}, 70, 2.5),
    "Gift": ("🎁", "give_gift", {}, 420, 2),
    "Pilfer": ("🤏", "pilfer", {}, 480, 1.5),
    "Taunt": ("😝", "mock", {}, 420, 3),
    "Dare": ("💪", "contest", {}, 480, 2),
    "Olive branch": ("🕊️", "make_up", {}, 60, 2),
    "Mallet": ("🔨", "toil", {}, 40, 3),
    "Lucky coin": ("🪙", "wish_for", {}, 60, 2.5),
    "Axe": ("🪓", "forage", {"on": WOODS, "gains": {"wood": 2}, "emoji": "🪵"}, 15, 2),
    "Rod": ("🎣", "forage", {"on": ["water"], "gains": {"fish": 1}, "emoji": "🐟"}, 40, 2),
    "Basket": ("🧺", "forage", {"on": ["blossom"], "gains": {"food": 15}, "emoji": "🍒"}, 90, 2),
    "Meal": ("🍢", "indulge", {"gains": {"food": 30, "hp": 20}, "price": {"fish": 2}, "emoji": "🍢"}, 60, 0),
    "Nap": ("💤", "indulge", {"gains": {"rest": 40, "hp": 20}, "emoji": "💤", "seconds": 15}, 120, 0),
    "Fiddle": ("🎻", "indulge", {"gains": {"cheer": 12}, "emoji": "🎵", "shared": True}, 200, 4),
}
AIMS = {"toil": "thing", "wish_for": "artifact"}


def add_villager(
    world: World,
    name: str = "",
    look: dict | None = None,
    at: Tile | None = None,
    traits: list[str] | None = None,
    past: str = "",
) -> str:
    """Bring a villager to life. What is not given is left to chance; the more there are, the farther out."""
    master = world.find("master") or {}
    count = master["villagers_made"] = master.get("villagers_made", 0) + 1
    far, angle = 2.8 * count**0.5, count * 2.4  # a sunflower's spiral, which is as dense everywhere
    x, y = at or (round(far * math.cos(angle)), round(far * math.sin(angle)))
    names = random.sample(NAMES.split(), 8)
    name = name or ([each for each in names if not world.find(each)] or [f"{names[0]} {names[1]}son"])[0]
    villager = world.spawn(name, look or "", x, y, kind="soul")
    if not look:
        world.run("dress", target=villager)
    nature = world.run("pick_traits", soul=villager, given=traits or [])
    past = past or random.choice(PASTS)
    villager["description"] = f"{past}. Is {nature}, and hopes for {random.choice(HOPES)}."
    villager.update({need: random.randint(40, 90) for need in ("food", "rest", "company", "cheer")})
    villager["speed"] = 2.5
    world.set_opinion(villager, None, 0.25)
    world.make_law("Living", "every", "live", holder=villager, seconds=15, reach="world")["villagers_own"] = (
        True
    )
    for title, (emoji, tool, args, cooldown, reach) in KIT.items():
        aim = AIMS.get(tool, "soul")
        made = world.make_artifact(
            title, emoji, tool, args, villager, "", cooldown, None, reach, aim, reach="world"
        )
        made["villagers_own"] = True
    return villager["id"]
