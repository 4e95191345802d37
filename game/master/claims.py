"""What the model says that an artifact will do, asked apart from its code, and in a player's words."""

import json
from collections.abc import Iterable
from typing import Any

from game.engine.records import Effect
from game.master.examples import Example
from game.master.prompting import Messages, Texts, conversation, object_schema
from game.master.proving import Setting

WHOM = {"user": "me", "target": "target", "others": "others"}
TO_A_SOUL = {"moves": "move", "alters": "disguise"}
TO_THE_WORLD = {"tile": "change ground", "spawns": "create something", "removes": "destroy something"}
MOST_DEEDS = 4


class Deeds:
    """The things that can be claimed in one world, such as "hurt target" and "move me"."""

    def __init__(self, texts: Texts, setting: Setting) -> None:
        self._texts = texts
        self._verbs = {
            stat: texts.verbs.get(stat, [[f"give {stat} to"], [f"take {stat} from"]])
            for stat, declared in setting.stats.items()
            if declared.weight and not declared.guarded
        }

    def of(self, effects: Iterable[Effect]) -> list[str]:
        """A stat that nobody cares about, such as one that the tool invents, is left out."""
        deeds = []
        for effect in effects:
            if effect.what == "stat" and effect.name in self._verbs:
                deeds.append(f"{self._verbs[effect.name][effect.amount < 0][0]} {WHOM[effect.who]}")
            elif effect.what in TO_A_SOUL:
                deeds.append(f"{TO_A_SOUL[effect.what]} {WHOM[effect.who]}")
            elif effect.what in TO_THE_WORLD:
                deeds.append(TO_THE_WORLD[effect.what])
        return list(dict.fromkeys(deeds))

    def question(self, wish: str, examples: list[Example]) -> Messages:
        shown = ((e.wish, json.dumps({"does": self.of(e.effects)})) for e in examples if not e.intricate)
        return conversation(self._texts.filled("claims"), shown, wish)

    def schema(self, besides: list[str]) -> dict[str, Any]:
        """With `besides`, it allows just one deed, which must be another."""
        choices = [said for said, deed in self._meanings().items() if missing([deed], besides)]
        count = {"minItems": 1, "maxItems": 1} if besides else {"maxItems": MOST_DEEDS}
        return object_schema(does={"type": "array", "items": {"enum": choices}, **count})

    def read(self, answer: dict[str, list[str]]) -> list[str]:
        meanings = self._meanings()
        return list(dict.fromkeys(meanings[said] for said in answer["does"]))

    def _meanings(self) -> dict[str, str]:
        """Each way of saying a deed, and that deed as `of` says it."""
        synonyms = [
            *(verbs for pair in self._verbs.values() for verbs in pair),
            *([v] for v in TO_A_SOUL.values()),
        ]
        said = {
            f"{verb} {whom}": f"{verbs[0]} {whom}"
            for verbs in synonyms
            for verb in verbs
            for whom in WHOM.values()
        }
        return said | {deed: deed for deed in TO_THE_WORLD.values()}


def missing(deeds: Iterable[str], among: Iterable[str]) -> list[str]:
    """Whether one other or many are meant is often past a small model, so either stands for both."""
    there = set(map(_vague, among))
    return [deed for deed in dict.fromkeys(deeds) if _vague(deed) not in there]


def _vague(deed: str) -> str:
    return deed.replace(" others", " target")
