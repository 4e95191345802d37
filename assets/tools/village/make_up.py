import random


def make_up(world: World, user: Entity, target: Entity) -> str:
    """Offer a rival peace, and a coin or two. The unforgiving may turn it down."""
    if world.mind(user)["wants"] != "make_up" or target["id"] not in user.get("rivals", "").split():
        world.refuse("There is nothing to make up.")
    world.run("meet", target=target, seconds=7)
    world.say(user, f"I am tired of this feud, {target['name']}. Peace?")
    if random.random() > 0.65 + 0.3 * world.mind(target)["leanings"].get("make_up", 0):
        world.later(3, "call_out", user=target, words="Keep your peace. I have not forgotten.")
        text = f"{target['name']} turned down {user['name']}'s offer of peace."
        world.record("snub", text, "🙅", target, user, 0.5, -0.1)
        return ""
    coins = min(2, user["gold"])
    user["gold"] -= coins
    target["gold"] += coins
    world.later(3, "call_out", user=target, words="Oh, very well. Peace.")
    world.show("burst", target, color="white", emoji="🕊️")
    world.set_opinion(user, target, 0.3)
    world.set_opinion(target, user, 0.3)
    return world.run("weigh_bond", target=target)
