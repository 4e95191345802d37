import random

SKIES = {
    "💧": ["This rain gets into my boots.", "Good weather for ducks."],
    "⚡": ["Did you hear that thunder?", "I am staying near a lamp tonight."],
    "❄️": ["I cannot feel my toes.", "Snow again!"],
    "🌙": ["Look at that moon.", "Still up at this hour?"],
    "": ["A fine day for it.", "Not a cloud in sight."],
}
SMALL_TALK = [
    ("the weather", "My knee said it would be so.", "Your knee is seldom wrong."),
    ("wishes", "What would you ask of the well?", "A second breakfast, every day."),
    ("old times", "It was like this the day I came here.", "And you have not changed a bit."),
    ("the troll", "They say the troll hates it too.", "Then we have one thing in common."),
    ("supper", "It makes me think of fish stew.", "Everything makes you think of stew."),
]
QUARRELS = ["a borrowed ladder", "whose hen it is", "the best fishing spot", "who snores", "an old debt"]
RETORTS = ["That is a lie, and you know it!", "Oh, not this again.", "You have some nerve!"]


def chat(world: World, user: Entity, target: Entity) -> str:
    """Talk with a villager: of work in hand, of news, or of the weather. Short tempers may quarrel."""
    world.run("meet", target=target)
    if world.run("talk_shop", target=target):
        return ""
    temper = sum([world.mind(soul)["leanings"].get("temper", 0) for soul in (user, target)])
    if random.random() < 0.06 + 0.12 * temper - 0.3 * min(0, world.opinion(target, user)):
        matter, trait = random.choice(QUARRELS), random.choice(world.mind(target)["traits"])
        lines = [f"We must settle this, {target['name']}: {matter}.", random.choice(RETORTS)]
        lines += [f"Must you always be so {trait}?", "I have heard enough. Good day!"]
        summary = f"{user['name']} and {target['name']} quarrelled over {matter}."
        return world.run("converse", one=user, other=target, lines=lines, summary=summary, warmth=-0.35)
    if world.run("gossip", target=target):
        return ""
    place, (matter, remark, answer) = world.place(), random.choice(SMALL_TALK)
    sky = SKIES.get(place["falling"] or place["icon"], SKIES[""])
    lines = [random.choice(sky), f"Indeed, {user['name']}.", remark, answer]
    summary = f"{user['name']} and {target['name']} chatted about {matter}."
    return world.run("converse", one=user, other=target, lines=lines, summary=summary, warmth=0.2)
