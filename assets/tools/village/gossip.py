import random

OPENINGS = ["Have you heard?", "You will never guess.", "Between you and me:", "Listen to this."]
# By how the deed is judged: what the listener answers, what the teller adds, and the last word.
BAD = (
    ["No! {} did that?", "I never trusted {}.", "Shame on {}."],
    ["{source}", "Someone ought to say something."],
    ["I shall keep my distance.", "I will not forget it."],
)
GOOD = (["That is just like {}.", "How kind of {}!"], ["{source}"], ["We need more of that here."])
ODD = (
    ["Well I never!", "{}, of all people!", "What next?"],
    ["{source}"],
    ["Do keep me posted.", "What a village."],
)
SORRY = ["I did, and I am sorry.", "See that it does not happen again.", "It will not."]
UNSORRY = ["And I would do it again.", "You will regret this.", "We shall see."]
THANKS = ["It was nothing.", "It was something to me.", "Then I am glad."]


def gossip(world: World, user: Entity, target: Entity) -> str:
    """Speak of a real event: news to the listener, or their own deed. Returns nothing if there is none."""
    known, aired = [each["number"] for each in world.memories(target)], user.get("aired", "").split()
    topics = [
        each
        for each in world.memories(user)
        if each["importance"] > 0.25
        and str(each["number"]) not in aired
        and world.time() - each["time"] < 1200
        if (each["number"] not in known and target["name"] not in each["text"])
        or (each["regard"] and (each["about"], each["to"]) == (target["id"], user["id"]))
        if each["about"] != user["id"] or each["regard"] >= 0
    ]
    if not topics:
        return ""
    news, teller, listener = topics[0], user["name"], target["name"]
    user["aired"] = " ".join([*aired[-11:], str(news["number"])])
    words, event = (
        world.run("own_words", text=news["text"], speaker=teller, listener=listener),
        news["text"][:-1],
    )
    if news["about"] != target["id"]:
        doer = (world.find(news["about"]) or {}).get("name", "them")
        doer = "you" if news["about"] == user["id"] else doer
        source = f"I had it from {news['teller']}." if news["teller"] else "I was there myself."
        answers = BAD if news["regard"] < 0 else GOOD if news["regard"] else ODD
        lines = [f"{random.choice(OPENINGS)} {words}"]
        lines += [random.choice(each).format(doer, source=source) for each in answers]
        summary, warmth = f"{teller} to {listener}: “{words}”", 0.25
        if teller not in event and listener not in event:
            summary = f"{teller} told {listener} that {event}."
    elif news["regard"] >= 0:
        lines, summary, warmth = (
            [f"{words} Thank you.", *THANKS],
            f"{teller} thanked {listener} warmly.",
            0.25,
        )
    elif random.random() < 0.4 + 0.4 * world.mind(target)["leanings"].get("make_up", 0):
        lines, summary, warmth = (
            [words, *SORRY],
            f"{listener} owned up to the {news['kind']}, and begged {teller}'s pardon.",
            0.2,
        )
    else:
        lines, summary, warmth = (
            [words, *UNSORRY],
            f"{teller} confronted {listener} over the {news['kind']}, in vain.",
            -0.3,
        )
    world.run(
        "converse", one=user, other=target, lines=lines, summary=summary, warmth=warmth, news=news["number"]
    )
    return summary
