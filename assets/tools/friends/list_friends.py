def list_friends(world: World, user: Entity, gift: str) -> str:
    """Keep the nearest friends among the choices of the artifact that holds this law."""
    friends = [soul for soul in world.players(user) if soul != user][:6]
    law = world.artifact() or {}
    names = sorted([f"🧑 {friend['name']}"[:60] for friend in friends])
    world.bind(law["holder"], choices={"to": ["🏡 Home", *names]})
    if friends and not law.get("befriended"):
        law["befriended"] = True
        world.run("hand_out", soul=user, pattern=gift)
        world.tell(user, f"🤝 {friends[0]['name']} is here too. Travel takes you to a friend.")
    return ""
