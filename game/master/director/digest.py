"""What each player has done since the Game Master last acted for them, in a few plain sentences."""

import math
import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from game.engine import stats
from game.engine.commits import Commit
from game.engine.land import Land
from game.engine.records import Entity, Event, Request
from game.master.lines import one_line
from game.master.names import the

Mood = Literal["overwhelmed", "bored", "busy"]

HEALTH = "hp"
FACTS = 3
OWN_RECORDS = "director"
WITNESSED = 12  # tiles within which a creature's fall counts as a player's doing
LOW = 0.35  # of full health
BORED_AFTER = 40.0  # seconds with nothing new
EXPLORED = 3  # chunks, which is what one step into the unknown uncovers
HOME = 24  # tiles from the middle of the world, within which nothing counts as new land
# How much each kind of fact tells of a player. The weightiest make the digest.
WEIGHTS = {"hurt": 9, "asked": 8, "explored": 7, "beat": 6, "gathered": 5, "record": 4, "used": 2}
_ASKING = re.compile(r"^(?:i (?:wish|want)(?: for| i had)?|give me) ", re.IGNORECASE)


@dataclass(frozen=True)
class Digest:
    player: Entity
    facts: tuple[str, ...]
    mood: Mood
    explored: bool
    handled: tuple[str, ...]  # the ids of the artifacts used, the most used first
    deeds: Counter[tuple[str, str]]  # all that it was made from
    fell: bool


@dataclass
class Trail:
    """One player's doings."""

    served_at: float
    stirred_at: float
    fresh_at: float  # when it last did something that it had not done the time before
    deeds: Counter[tuple[str, str]] = field(default_factory=Counter)
    earlier: frozenset[tuple[str, str]] = frozenset()
    handled: Counter[str] = field(default_factory=Counter)
    fell: bool = False


class Watch:
    def __init__(self, land: Land) -> None:
        self._land, self._world = land, land.world
        self.trails: dict[str, Trail] = {}

    def follow(self, players: list[Entity]) -> None:
        """Only these are watched from now on."""
        now = self._world.clock.time
        self.trails = {each.id: self.trails.get(each.id) or Trail(now, now, now) for each in players}

    def notice(self, commit: Commit) -> None:
        if not self.trails:
            return
        world, use = self._world, commit.use
        if use and use.artifact and (trail := self.trails.get(use.user)):
            self._note_use(trail, commit, use.user, world.entities.get(use.artifact))
        for old, new in commit.entities:
            if old and new and old.stats is not new.stats and (trail := self.trails.get(new.id)):
                trail.fell |= stats.number(new, HEALTH) <= 0 < stats.number(old, HEALTH)
            elif old and not new and old.kind == "soul" and old.stats.get(HEALTH) == 0:
                for each in world.around(old.place, old.x, old.y, WITNESSED):
                    self._note(each.id, "beat", str(old.stats.get("breed", old.name)))
        for event in commit.events:
            if event.kind == "record" and event.effect != OWN_RECORDS and self._is_named_in(event):
                self._note(event.source, "record", event.text)
        for key, old in commit.changes.get("requests", {}).items():
            if old is None and isinstance(request := world.requests.get(key), Request):
                self._note(request.soul, "asked", _ASKING.sub("", one_line(request.text)))
        if found := commit.changes.get("discovered"):
            for old, new in commit.entities:
                if old and new and old.place == new.place and old.chunk != new.chunk:
                    self._note(new.id, "explored", "", len(found))

    def is_overwhelmed(self, player: Entity) -> bool:
        full = stats.bound(getattr(self._world.stats.get(HEALTH), "high", None), player.stats, math.inf)
        low = HEALTH in player.stats and full < math.inf and stats.number(player, HEALTH) < LOW * full
        return low or self.trails[player.id].fell

    def digest(self, player: Entity) -> Digest:
        trail, now = self.trails[player.id], self._world.clock.time
        deeds = trail.deeds.copy()
        explored = deeds["explored", ""] >= EXPLORED and math.hypot(player.x, player.y) > HOME
        if not explored:
            del deeds["explored", ""]
        mood: Mood = "bored" if now - trail.fresh_at > BORED_AFTER else "busy"
        if self.is_overwhelmed(player):
            mood, deeds["hurt", ""] = "overwhelmed", 1
        chosen: dict[str, str] = {}  # one of each kind, the latest of equals
        for (kind, what), count in sorted(deeds.items(), key=lambda deed: deed[1]):
            chosen[kind] = self._sentence(player, kind, what, count)
        facts = [chosen[kind] for kind in sorted(chosen, key=lambda kind: -WEIGHTS[kind])][:FACTS]
        still = "stood idle" if now - trail.stirred_at > BORED_AFTER / 2 else "wandered about"
        handled = tuple(key for key, _ in trail.handled.most_common())
        told = tuple(facts) or (f"{player.name} {still}.",)
        return Digest(player, told, mood, explored, handled, trail.deeds.copy(), trail.fell)

    def turn_page(self, digest: Digest) -> None:
        """What the player did while the model was thinking is kept for the next turn."""
        if trail := self.trails.get(digest.player.id):
            trail.served_at, trail.earlier = self._world.clock.time, frozenset(digest.deeds)
            trail.deeds -= digest.deeds
            trail.fell &= not digest.fell
            trail.handled.clear()

    def _note_use(self, trail: Trail, commit: Commit, soul: str, artifact: Entity | None) -> None:
        binding = artifact and artifact.binding
        if binding and binding.trigger:
            return
        trail.stirred_at = self._world.clock.time
        if not (artifact and binding) or binding.slot != "bar":
            return
        trail.handled[artifact.id] += 1
        old, new = commit.changes.get("entities", {}).get(soul), self._world.entities.get(soul)
        changes = stats.differences(old.stats, new.stats) if old and new else {}
        gains = {name: by for name, by in changes.items() if by > 0 and self._is_a_good(name)}
        for name, by in gains.items() if artifact.holder else ():
            self._note(soul, "gathered", name, round(by))
        if not (gains and artifact.holder):
            self._note(soul, "used", artifact.name)

    def _is_named_in(self, record: Event) -> bool:
        """What only befell the land round a player is no deed of theirs."""
        return (soul := self._world.entities.get(record.source)) is not None and soul.name in record.text

    def _is_a_good(self, name: str) -> bool:
        """Money comes with every goal that is met, so it says little of what was done."""
        stat = self._world.stats[name]
        return stats.is_owned(stat) and stat.start is None and not stat.guarded

    def _note(self, soul: str, kind: str, what: str, count: int = 1) -> None:
        if trail := self.trails.get(soul):
            if (kind, what) not in trail.earlier:
                trail.fresh_at = self._world.clock.time
            trail.deeds[kind, what] += count

    def _sentence(self, player: Entity, kind: str, what: str, count: int) -> str:
        name = player.name
        ground = self._land.terrain_at(player.place, player.x, player.y)
        return {
            "hurt": f"{name} was beaten in a fight."
            if self.trails[player.id].fell
            else f"{name} is badly hurt.",
            "asked": f"{name} wished for {what[:100].rstrip('.')}.",
            "beat": f"{name} beat {the(what)}" + f" {count} times" * (count > 1) + ".",
            "explored": f"{name} explored new land of {ground}.",
            "gathered": f"{name} gathered {count} {what}.",
            "record": f"{what[:120].rstrip('.!')}.",
            "used": f"{name} used {what}" + f" {count} times" * (count > 1) + ".",
        }[kind]
