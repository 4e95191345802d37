from typing import Literal


def open_gift(
    world: World, user: Entity, prize: Entity, refund: dict, choice: Literal["take it", "wish again"]
) -> str:
    """Take a forged artifact, or leave it and have the wish back."""
    gift = world.find(prize["holder"])
    if choice == "take it":
        world.give(prize, user)
        world.show("burst", user, color="gold", emoji="✨")
        world.record("wish", f"{user['name']} was granted {prize['name']}.", "🌠")
    else:
        world.run("refund_wish", soul=user, refund=refund)
    if gift:
        world.remove(gift)
    return f"{prize['name']} is yours." if choice == "take it" else "You have your wish back."
