import random

NAMES = ["a turnip", "a wet hen", "a windbag", "a goose in boots", "a mouldy cheese", "a leaky bucket"]


def mock(world: World, user: Entity, target: Entity) -> str:
    """Cheer myself up at the expense of a villager who is no friend of mine."""
    if world.opinion(user, target) > 0.4:
        world.refuse("Not to a friend.")
    world.run("meet", target=target)
    name, trait = random.choice(NAMES), random.choice(world.mind(target)["traits"])
    user["cheer"] += 8
    target["cheer"] -= 25
    world.say(user, f"So {trait}, {target['name']}! You are {name}.")
    world.show("rise", target, emoji="💢")
    world.sway(user, target, -0.15)
    text = f"{user['name']} called {target['name']} {name}."
    world.record("insult", text, "😝", to=target, importance=0.55, regard=-0.3)
    return world.run("weigh_bond", target=target)
