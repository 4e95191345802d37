"""Keeping each guest's list of actions up to date."""

import logging
import time
from collections.abc import Mapping

from msgspec.structs import replace

from game.engine.admission import nudges, usable
from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.errors import Failure
from game.engine.records import Entity
from game.protocol import Action, ToClient, Whereabouts
from game.server.guests import Guest
from game.server.post import Post
from game.server.views import action_view

LONGEST_STRETCH = 0.002  # seconds

log = logging.getLogger(__name__)


class ActionLists:
    def __init__(self, engine: Engine, post: Post) -> None:
        self._engine, self._post = engine, post
        self._sent: dict[Guest, list[Action]] = {}
        self._views: dict[Guest, dict[str, tuple[Entity, Action]]] = {}  # by artifact
        self._stale: dict[str, None] = {}  # souls, in order
        self._all_stale = False
        self._wells = {entity.id for entity in engine.world.entities.values() if _is_well(entity)}
        engine.on_commit.append(self._notice)

    def forget(self, guest: Guest) -> None:
        self._sent.pop(guest, None)
        self._views.pop(guest, None)

    def flush(self, guests: Mapping[str, Guest]) -> None:
        """If many lists are stale, the rest are left for the next flush."""
        if self._all_stale:
            self._stale, self._all_stale = self._stale | dict.fromkeys(guests), False
        deadline = time.monotonic() + LONGEST_STRETCH
        while self._stale and time.monotonic() < deadline:
            del self._stale[soul := next(iter(self._stale))]
            if (guest := guests.get(soul)) in self._sent and guest:
                self.send(guest)

    def send(self, guest: Guest) -> None:
        """Send the list if it is new to the guest. A cooldown that has begun does not make it new."""
        world, actions = self._engine.world, []
        soul = world.entities[guest.soul]
        listed: list[tuple[Entity, Whereabouts | None]] = [(each, None) for each in usable(world, soul)]
        if not any(each.binding and each.binding.slot == "wish" for each, _ in listed):
            listed += self._far_well(soul)
        if guest.host:
            listed += [(nudge, None) for nudge in nudges(world)]
        earlier, views = self._views.get(guest, {}), {}
        for artifact, far in listed:
            try:
                seen, view = earlier.get(artifact.id, (None, None))
                if seen is not artifact or view is None or view.slot == "offer":
                    view = action_view(self._engine, artifact)
                views[artifact.id] = artifact, view
                actions.append(replace(view, far=far) if far else view)
            except Failure as failure:
                log.warning("%s cannot be used: %s", artifact.name, failure)
        self._views[guest] = views
        compared = [replace(action, ready_at=0) if action.ready_at else action for action in actions]
        if compared != self._sent.get(guest):
            self._sent[guest] = compared
            guest.send(self._post.event(ToClient.ACTIONS, actions))

    def _far_well(self, soul: Entity) -> list[tuple[Entity, Whereabouts]]:
        """The nearest place to wish is listed from anywhere, so that the wish button never vanishes."""
        world = self._engine.world
        wells = [world.entities[key] for key in self._wells]
        wells.sort(key=lambda well: (world.gap(soul, well), well.number))
        return [
            (well, Whereabouts(well.place, world.places[well.place].name, (well.x, well.y)))
            for well in wells[:1]
        ]

    def _notice(self, commit: Commit) -> None:
        for old, new in commit.entities:
            if old and new and new.player and old.chunk != new.chunk:
                self._stale[new.id] = None
            if old and new and _listed(old) == _listed(new):
                continue
            if old:
                self._wells.discard(old.id)
            if new and _is_well(new):
                self._wells.add(new.id)
            for entity in (old, new):
                if entity and entity.binding:
                    self._stale[entity.holder] = None
                    self._all_stale |= entity.binding.near is not None or entity.binding.slot == "nudge"


def _is_well(entity: Entity) -> bool:
    binding = entity.binding
    standing = bool(entity.place) and not entity.holder
    return standing and binding is not None and binding.slot == "wish" and binding.near is not None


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
