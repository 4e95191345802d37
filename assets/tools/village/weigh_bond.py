NEWS = {
    ("friends", True): ("friendship", "became firm friends", "💞"),
    ("friends", False): ("parting", "stopped being friends", "💔"),
    ("rivals", True): ("feud", "fell into a bitter feud", "⚡"),
    ("rivals", False): ("peace", "made up, and ended their feud", "🕊️"),
}


def weigh_bond(world: World, user: Entity, target: Entity) -> str:
    """Note when two villagers' opinions of each other have made or ended a friendship or a feud."""
    low, high = sorted([world.opinion(user, target), world.opinion(target, user)])
    begins = {"friends": low >= 0.6, "rivals": high < 0.4 and low <= -0.3}
    ends = {"friends": low < 0.2, "rivals": low > 0}
    for bond in ("friends", "rivals"):
        bound = target["id"] in user.get(bond, "").split() or user["id"] in target.get(bond, "").split()
        if ends[bond] if bound else begins[bond]:
            for one, other in ((user, target), (target, user)):
                rest = [each for each in one.get(bond, "").split() if each != other["id"]]
                one[bond] = " ".join(rest[-9:] + [other["id"]] * (not bound))
            kind, news, emoji = NEWS[(bond, not bound)]
            world.record(
                kind,
                f"{user['name']} and {target['name']} {news}.",
                emoji,
                user,
                target,
                0.6 if bond == "rivals" else 0.3,
            )
    return ""
