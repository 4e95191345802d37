import random
from typing import Literal

SKINS = ["#ffdcbd", "#f2c29b", "#d9a070", "#a9704a", "#7d4e32"]
HAIRS = ["#2e2338", "#5a3825", "#d9632f", "#f5cf58", "#e9e9f0"]


def bring_stranger(
    world: World,
    player: Entity,
    spot: Tile,
    villagers: bool,
    name: str,
    story: str,
    nature: Literal["kind", "handy", "chatty", "brave", "musical", "boastful", "greedy", "sly", "gloomy"],
    hair: Literal["short", "long", "buns", "spiky", "beard"],
    hat: Literal["none", "wizard", "straw", "helm", "crown", "hood", "cap"],
    color: str,
) -> str:
    """Bring a new person to live here, drawn by a player's arrival, talk, trade, work or fame."""
    if world.find(name):
        world.refuse(f"There is a {name} already.")
    look = {"skin": random.choice(SKINS), "hair": random.choice(HAIRS), "hair_style": hair, "cloth": color}
    look["hat"] = "" if hat == "none" else hat
    if villagers:
        made = world.run("add_villager", name=name, look=look, at=spot, traits=[nature])
        stranger = world.find(made) or {}
    else:
        stranger = world.spawn(name, look, spot[0], spot[1], "soul", player["place"])
        world.set_nature(stranger, [nature], {})
    stranger["description"] = story
    world.set_opinion(stranger, player, 0.5)
    world.engage(stranger, 8)
    return f"{name}, a {nature} stranger, comes to stay. {story}"
