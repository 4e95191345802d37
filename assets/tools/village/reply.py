SAID = {
    "Any news?": "Any news?",
    "Be friends!": "You two have more in common than you think.",
    "Take a side": "I am with {} on this.",
    "I will help": "Let me give you a hand.",
    "Let us build": "This village could do with something new.",
    "Kind word": "You look well today, {}.",
    "Insult": "I have met brighter turnips, {}.",
}


def reply(world: World, user: Entity, target: Entity, partner: str, choice: str) -> str:
    """Say one of the things that I was offered, and hear the answer."""
    world.remove(world.artifact() or {})
    if world.distance(user, target) > 12:
        return f"{target['name']} is out of earshot."
    me, you, mind, other = user["name"], target["name"], world.mind(target), world.find(partner)
    world.say(user, SAID[choice].format(you))
    answer = "Hm. I have other things on my mind."
    if choice == "Any news?":
        known, answer = [each["number"] for each in world.memories(user)], "Nothing that you have not heard."
        fresh = [each for each in world.memories(target) if each["number"] not in known]
        for news in [each for each in fresh if each["importance"] > 0.25 and each["about"] != user["id"]][:1]:
            answer = world.run("own_words", text=news["text"], speaker=you, listener=me)
            world.retell(target, user, news["number"])
    elif choice == "Insult":
        answer = "Well! Everyone shall hear of this."
        world.record("insult", f"{me} called {you} a turnip.", "😝", user, target, 0.6, -0.35)
    elif choice == "Kind word":
        answer = "How kind of you!" if world.opinion(target, user) >= 0 else "Hmph. It is a start."
        world.sway(target, user, 0.15)
    elif choice == "I will help" and mind["wants"] == "toil":
        answer = "Thank you, but it takes two wood."
        plot = world.find(mind["target"]) or {}
        if user.get("wood", 0) >= 2 and plot.get("builders"):
            answer = "Many hands! Thank you."
            world.record("help", f"{me} helped {you} with the {plot['name']}.", "🔨", user, target, 0.5, 0.3)
            world.run("toil", target=plot)
    elif choice == "Let us build" and world.opinion(target, user) > 0.2 and not mind["goal"]:
        plot = world.find(world.run("find_work", soul=target))
        if plot:
            answer = f"{plot['reason']} A {plot['name']} it is!"
            world.run("start_project", builders=[target["id"]], name=plot["name"])
    elif other:
        peace = choice == "Be friends!"
        answer = "Perhaps we do." if peace else f"There, {other['name']}! Even {me} agrees."
        world.sway(target, other, 0.2 if peace else -0.1)
        world.sway(other, target, 0.2 if peace else -0.2)
        world.sway(target, user, 0.1 if peace else 0.25)
        world.sway(other, user, 0.1 if peace else -0.25)
    world.later(2, "call_out", user=target, words=answer[:400])
    return ""
