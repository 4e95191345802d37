from typing import Literal


def open_gift(
    world: World,
    user: Entity,
    prize: Entity,
    refund: dict,
    choice: Literal["take it", "forge another", "wish again"],
    wish: str = "",
    base: str = "",
    credits: bool = False,
) -> str:
    """Take a forged artifact, have another forged for the same wish, or have the wish back."""
    gift = world.find(prize["holder"])
    if choice == "take it":
        message = world.run("take_prize", prize=prize, credits=credits)
        if base:
            world.request("melting", user, base)
    elif choice == "forge another":
        world.request("wish", user, wish or prize["description"], refund)
        message = "The Game Master tries again, at no cost."
    else:
        world.run("refund_wish", soul=user, refund=refund)
        message = "You have your wish back."
    if gift:
        world.remove(gift)
    return message
