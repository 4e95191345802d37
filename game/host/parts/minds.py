"""Minds and the Game Master, at work in a hosted world."""

import time
from functools import partial

from game.host.parts.overseeing import Overseeing
from game.host.venue import Venue
from game.minds.minds import Minds

THINKING_SECONDS = 0.002  # at a stretch, so that players' actions are never kept waiting


def attach(venue: Venue) -> None:
    realm, server = venue.realm, venue.server
    venue.commands.update(Overseeing(realm).commands())
    server.on_playing.append(partial(_pass_soul, venue))
    realm.master.herald.audience = server.topics
    server.vitals["model"] = lambda: getattr(server.topics.latest("master"), "state", "loading")
    server.vitals["saving"] = lambda: not realm.keeper.paused
    venue.each_beat.append(partial(_think, realm.minds))
    venue.each_tick.append(realm.master.step)


def _think(minds: Minds) -> None:
    deadline = time.monotonic() + THINKING_SECONDS
    minds.step(1)
    while minds.due and time.monotonic() < deadline:
        minds.step(1)


def _pass_soul(venue: Venue, soul: str, playing: bool) -> None:
    """Between its player and its mind."""
    if not playing:
        venue.realm.minds.leave(soul)
    elif news := venue.realm.minds.arrive(soul):
        venue.server.topics.publish("away", news, soul, keep=False)
