import random


def greet(world: World, user: Entity, target: Entity) -> str:
    """Say hello to someone."""
    hello = random.choice(["Hello", "Good day", "Well met", "There you are"])
    world.say(user, f"{hello}, {target['name']}!")
    return ""
