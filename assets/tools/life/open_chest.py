import random


def open_chest(
    world: World, user: Entity, loot: dict, stardust: int, item: str = "", wakes: str = "", risk: float = 0
) -> str:
    """Take what a chest holds. Each player finds it full once."""
    chest = world.artifact() or {}
    if not user["player"]:
        world.refuse("It will not open.")
    fresh = not world.opinion(chest, user)  # a chest thinks well of those who have opened it
    world.run("credit", soul=user, deed=f"open {chest['name']}", stardust=stardust if fresh else 0)
    if not fresh:
        return "You have had your share of this."
    world.set_opinion(chest, user, 1)
    world.run("recover", gains=loot)
    world.show("burst", chest, color="gold", emoji="✨")
    found = [f"{amount} {good}" for good, amount in loot.items()]
    if item and world.run("hand_out", soul=user, pattern=item):
        found.append(f"the {item}")
        world.record("found", f"{user['name']} finds the {item}.", "🎁")
    if random.random() < risk:
        world.run("release", creature=wakes, tile=[chest["x"], chest["y"] + 1])
        found.append(f"a {wakes}")
    return f"You find {' and '.join(found)}!"
