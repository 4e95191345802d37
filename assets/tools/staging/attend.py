import random


def attend(world: World, user: Entity, player: str, talent: str, goods: list[str]) -> str:
    """Have a companion keep up with its player, and do what it is good at."""
    friend = world.find(player)
    if not friend or friend.get("away"):
        return world.run("vanish")
    world.engage(user, 3)
    foes = [each for each in world.nearby(friend, 5) if each.get("breed")]
    if talent == "fights" and foes:
        foes[0]["hp"] -= 4
        world.show("bolt", user, foes[0], color="gold")
    elif talent == "heals" and "max_hp" in friend and friend["hp"] < friend["max_hp"] * 0.9:
        friend["hp"] += 3
        world.show("beam", user, friend, color="lightgreen")
    elif talent == "finds treasure" and goods and random.random() < 0.06:
        friend[goods[0]] = friend.get(goods[0], 0) + 1
        world.show("sparkle", user, color="gold")
    gap = world.distance(user, friend)
    if gap > 7:
        world.move(user, friend["x"] - 1, friend["y"], friend["place"])
    elif gap > 2:
        world.walk(user, [friend["x"] - user["x"], friend["y"] - user["y"]], "speed")
    return ""
