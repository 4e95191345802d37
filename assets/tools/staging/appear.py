def appear(world: World, player: Entity, at: Entity, emoji: str, line: str, words: str) -> str:
    """Let the Game Master be seen where it has acted, and write the act in the chronicle."""
    look = {"skin": "#e4dcff", "hair": "#ffffff", "hair_style": "beard", "cloth": "#5a3fc0", "hat": "wizard"}
    look.update({"size": 1.35, "glow": "#9a70ff"})
    for earlier in world.nearby(player, 12, "thing"):
        if earlier["name"] == "Game Master":
            world.remove(earlier)
    spots = [(at, -1)] if world.distance(player, at) < 9 else [(at, -1), (player, 2)]
    for beside, across in spots:
        x, y = beside["x"] + across, beside["y"] - 1
        presence = world.spawn("Game Master", look, x, y, place=beside["place"], fixed=True)
        world.show("ring", presence, color="violet")
        world.show("sparkle", presence, color="gold")
        world.sound("bell", presence)
        if words:
            world.say(presence, words)
        world.later(10, "vanish", user=presence)
    world.record("director", line, emoji, player, importance=0.6)
    return ""
