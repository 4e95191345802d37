import json
import random

FAULTS = ["Your end is crooked.", "I carry all the wood.", "You have been napping on the job."]


def talk_shop(world: World, user: Entity, target: Entity) -> str:
    """Propose a project, ask for a hand with one, or find fault. Returns nothing if none is called for."""
    mine, theirs, me, you = world.mind(user), world.mind(target), user["name"], target["name"]
    work = world.find(mine["target"]) if mine["wants"] == "toil" else None
    temper = mine["leanings"].get("temper", 0) + theirs["leanings"].get("temper", 0)
    willing = world.opinion(target, user) + 0.2 * theirs["leanings"].get("toil", 0) > 0.15
    if work and theirs["target"] == work["id"]:
        if not work["laid"] or random.random() > 0.4 + 0.25 * temper:
            return ""
        lines = [f"About this {work['name']}. {random.choice(FAULTS)}", "Then build it yourself!"]
        lines += ["Perhaps I shall.", "Good luck to you."]
        terms = {
            "summary": f"{me} and {you} had words over the {work['name']}.",
            "warmth": -0.5,
            "quits": True,
        }
    elif work and willing and not theirs["goal"]:
        left = len(json.loads(work["plot"])) - work["laid"]
        lines = [f"Will you lend a hand with the {work['name']}?", "How much is left?"]
        lines += [f"Just {left} more to lay.", "Then count me in."]
        terms = {"summary": f"{me} talked {you} into helping with the {work['name']}.", "plan": work["name"]}
    elif willing and not (mine["goal"] or theirs["goal"]) and random.random() < 0.35:
        work = world.find(world.run("find_work", soul=user, pause=200))
        if not work:
            return ""
        verb = "finish the" if work["laid"] else "build a"
        lines = [
            work["reason"],
            "True. What of it?",
            f"Let us {verb} {work['name']}, you and I.",
            "Fetch your axe!",
        ]
        terms = {"summary": f"{me} proposed to {you} that they {verb} {work['name']}.", "plan": work["name"]}
    else:
        return ""
    world.run("converse", one=user, other=target, lines=lines, **terms)
    return work["name"]
