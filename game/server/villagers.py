"""Which villagers a player may take over, and when."""

from game.engine.errors import Refusal
from game.engine.players import is_villager
from game.engine.world import World
from game.protocol.souls import Villager
from game.server.views import look_view

MOST_LISTED = 200


def villagers(world: World) -> list[Villager]:
    free = [soul for soul in world.souls() if is_villager(soul)][:MOST_LISTED]
    return [
        Villager(soul.id, soul.name, look_view(soul.look), [*soul.nature.traits], soul.description)
        for soul in sorted(free, key=lambda soul: soul.name)
        if soul.nature
    ]


def check_no_wish_waits(world: World, soul_id: str) -> None:
    """It would be granted to the soul that is left behind."""
    offers = [each for each in world.held(soul_id) if each.binding and each.binding.slot == "offer"]
    if any(request.soul == soul_id for request in world.requests.values()) or any(
        world.held(offer.id) for offer in offers
    ):
        raise Refusal("A wish of yours is still open. Take what it brings, or cancel it, first.")
