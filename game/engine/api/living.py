"""A soul's nature, goal, opinions and memories."""

from __future__ import annotations

from typing import Any

import msgspec

from game.engine import limits, memories, motion
from game.engine.api.forms import Amount, Name, Names, Number, Part, Text, Who, recorded
from game.engine.errors import Failure
from game.engine.records import Goal, Line, Memory, Nature


class Living(Part):
    """Natures, goals, opinions and memories"""

    def mind(self, soul: Who) -> dict[str, Any]:
        """A soul's traits, leanings and opinions; its goal, with wants and target; and whether it is busy."""
        found = self._work.entity(soul)
        nature, goal = found.nature or Nature(), found.goal or Goal("", "", "", 0)
        known = {k: v for k, v in found.opinions.items() if k in self._world.entities}
        told = {"traits": nature.traits, "leanings": nature.leanings, "opinions": known}
        busy = found.busy_until > self._world.clock.time
        return told | {"goal": goal.text, "wants": goal.wants, "target": goal.target, "busy": busy}

    @recorded
    def set_nature(self, soul: Who, traits: Names, leanings: dict[Name, Number]) -> None:
        """Make a soul a person, who remembers, forms opinions and is at home where it stands.

        leanings draw it to or from a tool, an artifact's name or a stat, or to "harms", "helps", "roams"
        and "tries". 1 is a strong one. Needs world reach.
        """
        self._work.needs_world_reach("Changing a soul's nature")
        found = self._work.standing(soul)
        self._world.update(soul, nature=Nature(tuple(traits), leanings, (found.place, found.x, found.y)))

    @recorded
    def set_goal(
        self,
        soul: Who,
        text: Text,
        wants: Name = "",
        target: Who | None = None,
        seconds: Amount = 120,
        times: int = 1,
    ) -> None:
        """Have a soul's mind seek a use of the tool, or a gain of the stat, that wants names.

        It ends after that many uses, at its deadline, or when it makes no progress. With no text it ends now.
        """
        if self._work.entity(soul).kind != "soul":
            raise Failure("Only a soul can have a goal.")
        aim = self._work.entity(target).id if target else ""
        goal = Goal(text, wants, aim, self._work.due_in(seconds), times) if text else None
        self._world.update(soul, goal=goal)

    @recorded
    def engage(self, soul: Who, seconds: Amount) -> None:
        """Stop a soul, and keep its mind from choosing for up to a minute. A player is not held."""
        found = self._work.standing(soul)
        if not found.player or found.away:
            if found.motion and motion.is_moving(found):
                motion.walk(self._land, found, (0, 0), found.motion.pace)
            self._world.update(soul, busy_until=self._work.due_in(min(seconds, limits.LONGEST_TASK)))

    def opinion(self, soul: Who, other: Who) -> float:
        """How much a soul likes another, from -1 to 1."""
        return memories.opinion(self._work.entity(soul), other)

    @recorded
    def set_opinion(self, soul: Who, other: Who | None, liking: Number) -> None:
        """Set how much a soul likes another, from -1 to 1. With None, how much it likes strangers."""
        key = "" if other is None else self._work.entity(other).id
        memories.set_opinion(self._world, self._work.entity(soul), key, liking)

    @recorded
    def sway(self, soul: Who, other: Who, by: Number) -> None:
        """Move a person's opinion of another a share of the way to 1, or with a negative share to -1."""
        memories.sway(self._world, self._work.entity(soul).id, other, max(-1.0, min(by, 1.0)))

    @recorded
    def record(
        self,
        kind: Name,
        text: Text,
        emoji: Name = "",
        about: Who | None = None,
        to: Who | None = None,
        importance: Amount = 0.3,
        regard: Number = 0,
    ) -> None:
        """Write a line in the chronicle about the user, or about another entity. Those near remember it.

        to is whom the deed befell, and importance goes up to 1. regard sways the opinion of the doer in all
        who see it or hear of it, and needs world reach.
        """
        if regard:
            self._work.needs_world_reach("Swaying all who look on")
        world, subject, number = self._world, about or self._work.user.id, self._world.next_number()
        self._work.announce("record", subject, effect=kind, text=text, emoji=emoji)
        world.chronicle.put(str(number), Line(world.clock.now, kind, text, subject))
        if len(world.chronicle) > limits.CHRONICLE:
            world.chronicle.put(min(world.chronicle, key=int), None)
        judged = min(importance, 1), subject, self._work.entity(to).id if to else "", max(-1, min(regard, 1))
        memories.witness(world, Memory(number, world.clock.now, kind, text, *judged))

    def memories(self, soul: Who) -> list[dict[str, Any]]:
        """What a soul remembers, the most vivid first.

        Each has a number, a time, what record was given, and the name of its teller if it is hearsay.
        """
        kept, now = self._world.memories.get(self._work.entity(soul).id, ()), self._world.clock.time
        ranked = sorted(kept, key=lambda memory: -memories.vividness(memory, now))
        return [msgspec.structs.asdict(memory) for memory in ranked]

    @recorded
    def retell(self, teller: Who, listener: Who, number: int) -> None:
        """Pass a memory on, which sways the listener as far as it likes the teller. Needs world reach."""
        self._work.needs_world_reach("Passing on a memory")
        memories.retell(self._world, self._work.entity(teller), self._work.entity(listener), number)
