def has(soul: Entity, words: str) -> bool:
    """Whether a soul has such goods as "🪵 3 wood"."""
    parts = words.split()
    return len(parts) != 3 or soul.get("gems" if parts[2] == "gem" else parts[2], 0) >= int(parts[1])


def list_friends(world: World, user: Entity, gift: str) -> str:
    """Keep the nearest friends among the choices of the artifact that holds this law.

    The gift, which comes with the first friend, is kept to the goods that the user has to give.
    """
    friends = [soul for soul in world.players(user) if soul != user][:6]
    law = world.artifact() or {}
    names = sorted([f"🧑 {friend['name']}"[:60] for friend in friends])
    world.bind(law["holder"], choices={"to": ["🏡 Home", *names]})
    if friends and not law.get("befriended"):
        law["befriended"] = True
        world.run("hand_out", soul=user, pattern=gift)
        world.tell(user, f"🤝 {friends[0]['name']} is here too. Travel takes you to a friend.")
    for held in world.held(user) if friends else []:
        if held["name"] == gift and held.get("tool") == "offer_trade":
            listed = world.workings(held)["choices"]
            if "wares" not in held:  # all that it could give at first
                world.define_stat("wares", show="hidden", guarded=True)
                wares = "|".join(listed.get("give", []))
                held["wares"] = wares if len(wares) <= 400 else ""  # a stat holds no more
            owned = [each for each in held["wares"].split("|") if has(user, each)] or ["nothing"]
            offered = {**listed, "give": owned} if held["wares"] else listed
            spelled = {key: [each.replace(" 1 gems", " 1 gem") for each in offered[key]] for key in offered}
            world.bind(held, choices=spelled)
    return ""
