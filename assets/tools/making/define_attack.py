def define_attack(
    world: World,
    name: str,
    emoji: str,
    damage: int,
    reach: float = 1.5,
    radius: float = 1,
    cooldown: float = 2.5,
) -> str:
    """Make the pattern of an attack, which creatures signal a second before it lands."""
    args = {"damage": damage, "radius": radius, "emoji": emoji}
    attack = world.make_artifact(name, emoji, "wind_up", args, cooldown=cooldown, range=reach)
    # A blow that is dodged teaches a mind nothing, so it is told what the attack is for.
    hurts = {"who": "target", "what": "stat", "name": "hp", "amount": -damage}
    world.certify(attack, {"how": "ready-made", "effects": [hurts], "caps": {}})
    world.give(attack, world.find("master") or {})
    return attack["id"]
