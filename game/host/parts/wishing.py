"""The well's commands and feeds in a hosted world."""

import time
from typing import Any

from msgspec.structs import replace

from game.engine.commits import Commit, Outcome, Use
from game.engine.errors import Failure, Refusal
from game.engine.records import Entity
from game.host import paths
from game.host.venue import Venue
from game.master.well import charms
from game.master.well.gifts import prize_of
from game.master.well.known import Meetings
from game.master.well.words import offered_words
from game.protocol.wishing import Charm, Fired, Making, Words
from game.server.topics import Command
from game.server.views import action_view

ROUND_SECONDS = 2.0  # in which each player looks about once for things to wish for


def attach(venue: Venue) -> None:
    well = _Well(venue)
    venue.commands.update(
        words=Command(well.words),
        cancelWish=Command(lambda soul, args: venue.realm.master.wishes.cancel(soul)),
        making=Command(well.making),
        wear=Command(well.wear),
    )
    venue.each_tick += [well.look_around, well.list_charms]


class _Well:
    def __init__(self, venue: Venue) -> None:
        self._engine, self._world, self._server = venue.realm.engine, venue.realm.world, venue.server
        self._herald, self._wishes = venue.realm.master.herald, venue.realm.master.wishes
        self._meetings = Meetings(self._world)
        self._to_look: list[str] = []
        self._next_round = 0.0
        self._stale = {each.holder for each in self._world.entities.values() if charms.is_charm(each)}
        self._engine.on_commit.append(self._notice)
        self._engine.on_outcome.append(self._flash)

    def words(self, soul: str, args: dict[str, Any]) -> Words:
        world = self._world
        self._wishes.expect()
        return offered_words(world, paths.ASSETS / "words.toml", world.entities[soul], self._meetings)

    def making(self, soul: str, args: dict[str, Any]) -> Making:
        artifact = self._held(soul, args)
        binding = prize_of(self._world, artifact).binding
        assert binding and artifact.binding
        offered = artifact.binding.slot == "offer"
        base = self._world.entities.get(str(artifact.binding.args.get("base"))) if offered else None
        try:
            source = self._engine.toolbox.find(binding.tool, binding.version).source
        except Failure as failure:
            raise Refusal(str(failure)) from None
        return Making(source, charms.when(binding), base.name if base else "", binding.proof is not None)

    def wear(self, soul: str, args: dict[str, Any]) -> None:
        if not charms.is_charm(charm := self._held(soul, args)):
            raise Refusal(f"{charm.name} does not work by itself, so it is not worn.")
        if not isinstance(worn := args.get("worn"), bool):
            raise Refusal("worn must be true or false.")
        charms.wear(self._engine, charm, worn=worn)

    def look_around(self) -> None:
        """One player in a tick, so that a crowd costs no more than one."""
        if self._to_look:
            if soul := self._world.entities.get(self._to_look.pop()):
                self._meetings.look_around(soul)
        elif time.monotonic() >= self._next_round:
            self._to_look, self._next_round = list(self._server.guests), time.monotonic() + ROUND_SECONDS
            self._meetings.forget_the_gone()

    def list_charms(self) -> None:
        while self._stale:
            soul = self._world.entities.get(self._stale.pop())
            if soul and soul.player:
                held = [self._charm(each) for each in self._world.held(soul.id) if charms.is_charm(each)]
                self._herald.tell("charms", [charm for charm in held if charm], soul.id)

    def _charm(self, law: Entity) -> Charm | None:
        assert law.binding
        try:
            action = replace(action_view(self._engine, law), ready_at=0, range=0)
        except Failure:
            return None
        return Charm(action, charms.when(law.binding), law.binding.ready_at != charms.NEVER)

    def _held(self, soul: str, args: dict[str, Any]) -> Entity:
        artifact = self._world.entities.get(str(args.get("artifactId")))
        if artifact is None or artifact.binding is None or artifact.holder != soul:
            raise Refusal("You hold no such artifact.")
        return artifact

    def _notice(self, commit: Commit) -> None:
        for pair in commit.entities:
            for each in pair:
                if each and each.binding and charms.is_charm(each):
                    self._stale.add(each.holder)

    def _flash(self, use: Use, outcome: Outcome) -> None:
        law = self._world.entities.get(use.artifact) if outcome.success else None
        if not (law and (binding := law.binding) and binding.trigger and binding.proof):
            return
        if law.holder in self._server.guests and not charms.is_steady(binding):
            self._herald.tell("charmFired", Fired(law.id, outcome.message), law.holder, keep=False)
