import random

SKINS = ["#ffdcbd", "#f2c29b", "#d9a070", "#a9704a", "#7d4e32"]
HAIRS = ["#2e2338", "#5a3825", "#d9632f", "#f5cf58", "#e9e9f0"]
CLOTHES = ["#5b6ee8", "#3fa070", "#dd5590", "#ee8d3e", "#38a5c8", "#9362d6"]


def dress(world: World, target: Entity) -> str:
    """Give a soul the look of a person, by chance."""
    look = {"skin": random.choice(SKINS), "hair": random.choice(HAIRS), "cloth": random.choice(CLOTHES)}
    look["hair_style"] = random.choice(["short", "long", "buns", "spiky"])
    look["hat"] = random.choice(["", "", "wizard", "straw", "hood", "cap"])
    world.set_look(target, look)
    return f"{target['name']} is dressed."
