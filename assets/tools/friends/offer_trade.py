def goods(words: str) -> dict:
    """ "🪵 3 wood" is {"wood": 3}, and "nothing" is no goods."""
    parts = words.split()
    return {"gems" if parts[2] == "gem" else parts[2]: int(parts[1])} if len(parts) == 3 else {}


def offer_trade(world: World, user: Entity, target: Entity, give: str, ask_for: str) -> str:
    """Offer a friend a gift or a swap. What I give is set aside until they answer."""
    if not target["player"] or target == user:
        world.refuse("Choose another player.")
    if not goods(give) and not goods(ask_for):
        world.refuse("You have nothing to give yet. Ask for something, or gather some goods.")
    if any(held.get("trader") for held in world.held(target) if held.get("tool") == "answer_trade"):
        world.refuse(f"{target['name']} is thinking over an offer already.")
    world.run("pay", price=goods(give))
    terms = {"trader": user["id"], "given": goods(give), "asked": goods(ask_for)}
    words = f"{user['name']} offers you {give}, and asks for {ask_for}."
    offer = world.make_artifact(
        "Trade", "🤝", "answer_trade", terms, target, words, 0, slot="offer", reach="world"
    )
    offer["trader"] = user["id"]
    world.make_law(
        "Patience", "every", "answer_trade", {**terms, "choice": "decline"}, offer, seconds=45, reach="world"
    )
    return f"You make {target['name']} an offer."
