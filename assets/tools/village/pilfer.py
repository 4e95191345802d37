import random

WAYS = ["stole {} gold from {}", "slipped {} gold out of {}'s pocket", "made off with {} of {}'s gold"]


def pilfer(world: World, user: Entity, target: Entity) -> str:
    """Steal gold from a villager who is no friend of mine. Whoever is near sees it."""
    if target["player"] or "cheer" not in target or target["gold"] < 1 or world.opinion(user, target) > 0.5:
        world.refuse("That pocket is not worth it.")
    coins = min(target["gold"], random.randint(2, 5))
    target["gold"] -= coins
    user["gold"] += coins
    world.show("bolt", target, user, emoji="🪙")
    world.say(target, random.choice(["Hey! My purse!", f"{user['name']}, you thief!", "Give that back!"]))
    text = f"{user['name']} {random.choice(WAYS).format(coins, target['name'])}."
    world.record("theft", text, "🤏", to=target, importance=0.8, regard=-0.45)
    return world.run("weigh_bond", target=target)
