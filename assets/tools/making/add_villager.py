import random

NAMES = [
    "Alder",
    "Bryn",
    "Cosmo",
    "Dilys",
    "Elowen",
    "Fenn",
    "Garnet",
    "Hob",
    "Isolde",
    "Juniper",
    "Kit",
    "Linnet",
]


def add_villager(world: World, name: str = "", look: dict | None = None, at: Tile | None = None) -> str:
    """Bring a villager to life. What is not given is left to chance."""
    x, y = at or (random.randint(-12, 12), random.randint(-8, 8))
    villager = world.spawn(name or random.choice(NAMES), look or "", x, y, kind="soul")
    if not look:
        world.run("dress", target=villager)
    villager["speed"] = 2.5
    world.set_nature(villager, [], {})
    world.set_opinion(villager, None, 0.4)
    world.make_artifact("Greeting", "👋", "greet", holder=villager, cooldown=25, range=3)
    world.make_artifact("Bread", "🍞", "heal_self", {"amount": 10}, villager, cooldown=30)
    return villager["id"]
