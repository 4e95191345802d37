WISHES = {
    "gold": "give me 2 gold",
    "food": "heal me a little every second, for I am weak with hunger",
    "rest": "make me faster for a while, for my legs are tired",
    "company": "make a heart rise over whoever I point at, for I am lonely",
    "cheer": "throw confetti all round me",
}


def wish_for(world: World, user: Entity, target: Entity) -> str:
    """Ask the well for what I have long lacked."""
    mind, lack = world.mind(user), user.get("longs_for", "")
    if (mind["wants"], mind["target"]) != ("wish_for", target["id"]) or lack not in WISHES:
        world.refuse("I have all that I need.")
    world.request("plea", user, WISHES[lack])
    world.engage(user, 6)
    world.say(user, f"O well, {WISHES[lack]}!")
    world.show("bolt", user, target, emoji="🪙")
    world.record(
        "plea", f"{user['name']}, long short of {lack}, made a wish at the well.", "🌠", importance=0.5
    )
    return ""
