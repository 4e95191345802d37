from typing import Literal


def open_match(
    world: World,
    user: Entity,
    wish: str,
    price: dict,
    choice: Literal["take it", "forge it later", "no thanks"],
    prize: Entity | None = None,
    credits: bool = False,
) -> str:
    """With no Game Master: spend a wish on a match from the library, or keep it to be forged later."""
    message = "You still have your wish."
    if choice != "no thanks":
        for stat, amount in price.items():
            if user.get(stat, 0) < amount:
                world.refuse(f"You have too few {stat} left for that.")
            user[stat] -= amount
    if choice == "forge it later":
        world.request("kept wish", user, wish, price)
        message = "The well keeps your wish for the Game Master."
    elif choice == "take it" and prize:
        message = world.run("take_prize", prize=prize, credits=credits)
    for offer in world.held(user):
        if offer.get("tool") == "open_match":
            world.remove(offer)
    return message
