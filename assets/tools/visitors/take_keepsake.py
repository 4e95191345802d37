def take_keepsake(world: World, user: Entity, box: Entity) -> str:
    """Take a copy of what an earlier visitor wished for. Each player may take one."""
    stand = world.artifact() or {}
    if not user["player"]:
        world.refuse("It is kept for travellers.")
    if world.opinion(stand, user):  # a keepsake thinks well of those who have taken it
        world.refuse("You have taken this already.")
    world.set_opinion(stand, user, 1)
    box["kiosk_esteem"] += 0.5
    copy = world.copy(box["id"])
    prize = world.held(copy)[0]
    world.give(prize, user)
    world.remove(copy)
    world.show("burst", user, color="gold", emoji="✨")
    return f"{prize['name']} is yours too."
