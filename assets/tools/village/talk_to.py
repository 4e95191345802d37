def talk_to(world: World, user: Entity, target: Entity) -> str:
    """Speak to a villager, or join their talk. You are offered things to say."""
    if target["player"] or "cheer" not in target:
        world.refuse(f"{target['name']} has nothing to say to that. Try a villager.")
    for held in world.held(user):
        if held.get("tool") == "reply":
            world.remove(held)
    mind, liking = world.mind(target), world.opinion(target, user)
    partner = world.find(target["talks_with"]) if target.get("talks_until", 0) > world.time() else None
    if partner:
        words = f"{target['name']} is talking with {partner['name']}, and both turn to you."
        choices = ["Any news?", "Be friends!", "Take a side"]
    else:
        hello = "Good to see you" if liking > 0.5 else "Oh. It is you" if liking < 0 else "Hello"
        aim = f"I mean to {mind['goal']}." if mind["goal"] else "What brings you here?"
        words = f"“{hello}, {user['name']}. {aim}”\n{target['description']}"
        choices = ["Any news?", "I will help" if mind["wants"] == "toil" else "Let us build", "Kind word"]
        world.engage(target, 12)
    terms = {"target": target["id"], "partner": partner["id"] if partner else ""}
    card = world.make_artifact(
        target["name"],
        world.look(target),
        "reply",
        terms,
        user,
        words[:400],
        0,
        range=0,
        slot="offer",
        reach="world",
    )
    world.bind(card, choices={"choice": [*choices, "Insult"]})
    world.later(30, "fade", user=card)
    return ""
