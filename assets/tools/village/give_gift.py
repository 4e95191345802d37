import random

GIFTS = ["a honey cake", "a carved whistle", "warm socks", "a jar of plums", "a lucky feather", "a poem"]


def give_gift(world: World, user: Entity, target: Entity) -> str:
    """Give a villager a present, and some gold if they are the poorer."""
    world.run("meet", target=target)
    coins, gift = max(0, min(4, (user["gold"] - target["gold"]) // 3)), random.choice(GIFTS)
    user["gold"] -= coins
    target["gold"] += coins
    user["cheer"] += 8
    target["cheer"] += 20
    world.say(
        user, random.choice([f"For you, {target['name']}: {gift}.", f"I thought you might like {gift}."])
    )
    world.show("bolt", user, target, emoji="🎁")
    world.sway(user, target, 0.15)
    text = f"{user['name']} gave {target['name']} {gift}" + (f" and {coins} gold." if coins else ".")
    world.record("gift", text, "🎁", to=target, importance=0.45, regard=0.25)
    return world.run("weigh_bond", target=target)
