def barter(world: World, user: Entity, pick_one: str, menu: dict) -> str:
    """Buy, craft or cook: pay for one thing on a menu, be it goods, strength or an artifact."""
    deal = menu[pick_one]
    world.run("pay", price=deal.get("pay", {}))
    world.run("recover", gains=deal.get("get", {}))
    item = deal.get("item")
    if item and not world.run("hand_out", soul=user, pattern=item, instead_of=deal.get("instead of", "")):
        world.refuse(f"You have the {item} already.")
    if item:
        world.record("made", f"{user['name']} now has the {item}.", "🎁")
    world.show("burst", user, color="gold", emoji=pick_one.split()[0])
    world.run(
        "credit", soul=user, deed=f"get {item}" if item else deal.get("deed", ""), stardust=8 if item else 0
    )
    return ""
