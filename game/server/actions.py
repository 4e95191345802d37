"""Keeping each guest's list of actions up to date."""

import logging
from collections.abc import Iterable

from msgspec.structs import replace

from game.engine.admission import usable
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.errors import Failure
from game.engine.records import Entity
from game.protocol import Action, ToClient
from game.server.guests import Guest, encoded
from game.server.views import action_view

log = logging.getLogger(__name__)


class ActionLists:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._sent: dict[Guest, list[Action]] = {}
        self._stale: set[str] = set()
        self._all_stale = False
        engine.on_commit.append(self._notice)

    def forget(self, guest: Guest) -> None:
        self._sent.pop(guest, None)

    def flush(self, guests: Iterable[Guest]) -> None:
        for guest in guests:
            if self._all_stale or guest.soul in self._stale:
                self.send(guest)
        self._stale, self._all_stale = set(), False

    def send(self, guest: Guest) -> None:
        """Send the list if it is new to the guest. A cooldown that has begun does not make it new."""
        world, actions = self._engine.world, []
        for artifact in usable(world, world.entities[guest.soul]):
            try:
                actions.append(action_view(self._engine, artifact))
            except Failure as failure:
                log.warning("%s cannot be used: %s", artifact.name, failure)
        compared = [replace(action, ready_at=0) for action in actions]
        if compared != self._sent.get(guest):
            self._sent[guest] = compared
            guest.send(encoded(ToClient.ACTIONS, actions))

    def _notice(self, commit: Commit) -> None:
        for old, new in commit.entities:
            if old and new and new.player and old.chunk != new.chunk:
                self._stale.add(new.id)
            if old and new and _listed(old) == _listed(new):
                continue
            for entity in (old, new):
                if entity and entity.binding:
                    self._stale.add(entity.holder)
                    self._all_stale |= entity.binding.near is not None


def _listed(entity: Entity) -> object:
    """All that bears on an artifact's entry in a list."""
    if entity.binding is None:
        return None
    return (
        entity.holder,
        entity.chunk,
        entity.name,
        entity.description,
        entity.look,
        replace(entity.binding, ready_at=0),
    )
