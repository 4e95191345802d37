"""Saving a hosted world, and telling everyone in it when that is paused."""

from game.host.venue import Venue
from game.protocol.saving import FEED, Saving


def attach(venue: Venue) -> None:
    keeper, told = venue.realm.keeper, ""

    def step() -> None:
        nonlocal told
        keeper.step()
        if keeper.paused != told:
            told = keeper.paused
            venue.server.topics.publish(FEED, Saving(told))

    venue.each_tick.append(step)
