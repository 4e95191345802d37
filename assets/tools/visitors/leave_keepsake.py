import math

MOST = 6  # of one kiosk
FADES = 0.9  # what is left of the esteem of the older ones, each time that another is offered


def leave_keepsake(world: World, user: Entity, artifact: Entity, giver: Entity, esteem: float) -> str:
    """Show a visitor's artifact near the way in, for anyone to take a copy, if it is among the best."""
    boxes = [each for each in world.held(user) if each.get("kiosk_name") == giver["kiosk_name"]]
    for box in boxes:
        box["kiosk_esteem"] = round(box["kiosk_esteem"] * FADES, 3)
    for box in boxes:
        if [each for each in world.held(box) if artifact["name"] == each["name"]]:
            box["kiosk_esteem"] += esteem
            return ""
    if len(boxes) >= MOST:
        least = min(boxes, key=lambda box: box["kiosk_esteem"])
        if least["kiosk_esteem"] > esteem:
            return ""
        if shown := world.find(least["description"]):
            world.remove(shown)
        world.remove(least)
    x, y, place = giver["kiosk_door"].split(" ", 2)
    spot = free_spot(world, int(x), int(y), place)
    box = world.spawn(f"Keepsake of {giver['id']}", "🎁", spot[0], spot[1], place=place)
    world.give(box, user)
    world.give(artifact, box)
    name, look = f"{giver['name']}'s {artifact['name']}"[:60], world.look(artifact)
    stand = world.make_artifact(
        name,
        {**look, "size": 0.9, "glow": "gold"},
        "take_keepsake",
        {"box": box["id"]},
        description=artifact["description"],
        near=2,
        reach="world",
    )
    world.move(stand, spot[0], spot[1], place)
    box.update({"kiosk_esteem": esteem, "kiosk_name": giver["kiosk_name"], "description": stand["id"]})
    spare = world.copy(box["id"])
    world.give(world.held(spare)[0], giver)
    world.remove(spare)
    world.record("keepsake", f"{giver['name']} leaves {artifact['name']} for all to share.", "🎁", giver)
    return stand["id"]


def free_spot(world: World, x: int, y: int, place: str) -> list[int]:
    for step in range(60):
        far, angle = 3 + step / 10, step * 2.4
        spot = [x + round(far * math.cos(angle)), y + round(far * math.sin(angle))]
        taken = world.nearby(spot, 2, "thing", place) or world.nearby(spot, 2.5, "artifact", place)
        if world.is_open(spot[0], spot[1], place) and not taken:
            return spot
    return [x, y]
