"""Minds and the Game Master, at work in a hosted world."""

from functools import partial

from game.host.overseeing import Overseeing
from game.host.venue import Venue

TURNS_A_TICK = 20  # of minds, so that players' actions are never kept waiting


def attach(venue: Venue) -> None:
    realm, server = venue.realm, venue.server
    venue.commands.update(Overseeing(realm).commands())
    server.on_playing.append(partial(_pass_soul, venue))
    realm.master.herald.audience = server.topics
    venue.each_tick += [partial(realm.minds.step, TURNS_A_TICK), realm.master.step]


def _pass_soul(venue: Venue, soul: str, playing: bool) -> None:
    """Between its player and its mind."""
    if not playing:
        venue.realm.minds.leave(soul)
    elif news := venue.realm.minds.arrive(soul):
        venue.server.topics.publish("away", news, soul, keep=False)
