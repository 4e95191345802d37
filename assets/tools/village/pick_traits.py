import random

# What each trait leans to: a tool, an artifact, a stat, one of the mind's own four, or a temper in talk.
DECENT = {
    "affable": {"chat": 1, "helps": 0.5},
    "amorous": {"give_gift": 1, "company": 0.6},
    "artistic": {"fiddle": 1, "cheer": 0.4},
    "bashful": {"chat": -0.6, "contest": -0.6},
    "bighearted": {"give_gift": 1, "helps": 1},
    "blunt": {"temper": 0.5, "mock": 0.2},
    "boastful": {"contest": 1, "chat": 0.4},
    "bookish": {"tries": 0.6, "roams": -0.5},
    "brave": {"contest": 0.7, "tries": 0.5},
    "bustling": {"toil": 0.7, "nap": -0.6},
    "calm": {"temper": -1, "harms": -0.5},
    "careful": {"tries": -1, "gold": 0.3},
    "charming": {"chat": 0.8, "temper": -0.4},
    "chatty": {"chat": 1, "company": 0.6},
    "cheerful": {"fiddle": 0.6, "temper": -0.5},
    "clever": {"tries": 1, "toil": 0.3},
    "clumsy": {"toil": -0.5, "axe": -0.4},
    "competitive": {"contest": 1, "temper": 0.3},
    "curious": {"tries": 1, "roams": 0.7},
    "dainty": {"axe": -0.7, "basket": 0.6},
    "daring": {"tries": 1, "contest": 0.5},
    "devout": {"wish_for": 1, "pilfer": -1},
    "diligent": {"toil": 1, "axe": 0.5},
    "dreamy": {"nap": 0.6, "wish_for": 0.7},
    "drowsy": {"nap": 1, "rest": 0.6},
    "earnest": {"toil": 0.6, "mock": -0.8},
    "easygoing": {"temper": -0.8, "toil": -0.3},
    "fair": {"pilfer": -1, "make_up": 0.5},
    "forgiving": {"make_up": 1, "temper": -0.6},
    "frugal": {"gold": 0.6, "give_gift": -0.5},
    "fussy": {"temper": 0.4, "meal": -0.3},
    "generous": {"give_gift": 1, "gold": -0.5},
    "gentle": {"harms": -1, "mock": -1},
    "gloomy": {"fiddle": -0.8, "cheer": -0.4},
    "grateful": {"give_gift": 0.7, "helps": 0.5},
    "gruff": {"chat": -0.5, "temper": 0.4},
    "handy": {"toil": 1, "wood": 0.5},
    "hardy": {"axe": 0.8, "nap": -0.5},
    "homely": {"roams": -0.7, "meal": 0.4},
    "honest": {"pilfer": -1, "harms": -0.4},
    "hopeful": {"wish_for": 0.8, "toil": 0.4},
    "hospitable": {"give_gift": 0.6, "chat": 0.5},
    "humble": {"contest": -1, "make_up": 0.6},
    "hungry": {"meal": 1, "basket": 0.7},
    "inventive": {"tries": 1, "toil": 0.6},
    "jolly": {"fiddle": 0.8, "chat": 0.4},
    "kind": {"helps": 1, "mock": -0.8},
    "loyal": {"helps": 0.7, "make_up": 0.4},
    "meek": {"temper": -0.8, "contest": -0.8},
    "merry": {"fiddle": 1, "company": 0.3},
    "motherly": {"helps": 1, "give_gift": 0.5},
    "musical": {"fiddle": 1, "cheer": 0.6},
    "nosy": {"chat": 0.8, "roams": 0.5},
    "outdoorsy": {"rod": 0.7, "roams": 0.8},
    "patient": {"rod": 1, "temper": -0.6},
    "peaceable": {"make_up": 1, "harms": -0.8},
    "playful": {"contest": 0.7, "fiddle": 0.5},
    "proud": {"make_up": -0.7, "contest": 0.5},
    "quiet": {"chat": -0.7, "rod": 0.5},
    "restless": {"roams": 1, "nap": -0.7},
    "shy": {"chat": -0.8, "company": -0.4},
    "solitary": {"company": -0.7, "roams": 0.6},
    "stubborn": {"make_up": -0.8, "toil": 0.5},
    "superstitious": {"wish_for": 1, "tries": -0.6},
    "thoughtful": {"give_gift": 0.5, "temper": -0.5},
    "timid": {"harms": -0.7, "roams": -0.5},
    "wise": {"make_up": 0.7, "temper": -0.7},
}
WICKED = {
    "arrogant": {"mock": 0.7, "make_up": -0.8},
    "bitter": {"temper": 0.8, "helps": -0.6},
    "brutish": {"contest": 1, "harms": 1},
    "bullying": {"mock": 1, "harms": 0.8},
    "callous": {"harms": 1, "helps": -1},
    "cheating": {"contest": 0.8, "pilfer": 0.6},
    "conniving": {"pilfer": 0.7, "chat": 0.5},
    "covetous": {"pilfer": 0.8, "gold": 0.6},
    "cruel": {"mock": 1, "harms": 1},
    "deceitful": {"pilfer": 0.7, "make_up": 0.4},
    "envious": {"pilfer": 0.6, "mock": 0.6},
    "gluttonous": {"meal": 1, "give_gift": -1},
    "grasping": {"gold": 1, "give_gift": -1},
    "greedy": {"gold": 1, "pilfer": 0.6},
    "grudging": {"make_up": -1, "temper": 0.6},
    "haughty": {"mock": 0.8, "toil": -0.6},
    "heartless": {"harms": 1, "give_gift": -1},
    "hotheaded": {"temper": 1, "contest": 0.6},
    "idle": {"toil": -1, "nap": 1},
    "jealous": {"temper": 0.7, "mock": 0.5},
    "light-fingered": {"pilfer": 1, "gold": 0.4},
    "malicious": {"harms": 1, "mock": 0.7},
    "miserly": {"give_gift": -1, "gold": 0.8},
    "petty": {"temper": 0.7, "make_up": -0.5},
    "quarrelsome": {"temper": 1, "chat": 0.4},
    "rude": {"mock": 0.8, "temper": 0.5},
    "scheming": {"pilfer": 0.6, "tries": 0.7},
    "scornful": {"mock": 1, "helps": -0.5},
    "selfish": {"helps": -1, "toil": -0.6},
    "sly": {"pilfer": 0.8, "roams": 0.4},
    "spiteful": {"mock": 0.8, "harms": 0.8},
    "treacherous": {"pilfer": 0.7, "temper": 0.6},
    "vengeful": {"harms": 1, "make_up": -1},
}
SHUNNED = {"pilfer": -2.5, "mock": -1.2, "contest": -0.5}  # by all whom no trait draws to them


def pick_traits(world: World, soul: Entity, given: list[str]) -> str:
    """Give a soul three traits, by chance as far as they are not given, and return them."""
    table = {**DECENT, **WICKED}
    if [trait for trait in given if trait not in table]:
        world.refuse("Traits must come from the tables in pick_traits.")
    traits = [*given, *random.sample([trait for trait in table if trait not in given], 3)][:3]
    leanings = {}
    for trait in traits:
        for towards, pull in table[trait].items():
            leanings[towards] = round(leanings.get(towards, 0) + pull, 1)
    for towards, pull in SHUNNED.items():
        if leanings.get(towards, 0) <= 0:
            leanings[towards] = round(leanings.get(towards, 0) + pull, 1)
    world.set_nature(soul, traits, leanings)
    return f"{traits[0]}, {traits[1]} and {traits[2]}"
