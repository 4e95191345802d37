import random

NAMES = [
    "Ash",
    "Bramble",
    "Clover",
    "Dusk",
    "Ember",
    "Flint",
    "Hazel",
    "Lark",
    "Moss",
    "Rowan",
    "Sorrel",
    "Tansy",
]


def welcome(world: World, target: Entity, at: Tile) -> str:
    """Give a new player a name, a look, a place to stand and the first artifacts."""
    target["name"] = random.choice([name for name in NAMES if not world.find(name)] or NAMES)
    target["wishes"] = 3
    world.run("dress", target=target)
    world.move(target, at[0] + random.randint(-1, 1), at[1])
    world.make_artifact("Boots", "🥾", "walk", holder=target, cooldown=0, slot="stick")
    world.make_artifact("Map", "🗺️", "walk_to", holder=target, cooldown=0, slot="ground", range=40)
    world.make_artifact("Observe", "👁️", "observe", holder=target, range=10, aim=None)
    world.make_artifact("Greet", "👋", "greet", holder=target, range=4)
    world.make_artifact("Staff", "🦯", "hurt", {"damage": 6}, target, range=2)
    world.make_artifact("Apple", "🍎", "heal_self", {"amount": 15}, target, cooldown=10)
    world.make_law("Rest", "every", "recover", {"stat": "mana", "amount": 4}, target, seconds=2)
    world.make_law(
        "Hope", "every", "recover", {"stat": "wishes", "amount": 1}, target, seconds=300, reach="world"
    )
    world.record("arrival", f"{target['name']} arrives in the village.", "🧭", target)
    return f"Welcome, {target['name']}."
