"""Wishes and their rules, drawn by varying the ready-made powers. assets/lessons has the words."""

import re
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Any

from game.master.names import with_article
from game.master.proving import Setting
from game.master.schooling.wording import Wording, inflected, with_ing
from game.master.tables import read_table

Deed = dict[str, Any]
FORMS = ("does", "so", "named")
SAME_WHOM = 0.45  # how often a second deed befalls those whom the first did
GOODS_WEIGHT = 0.3  # of each stat that words.toml does not weigh
_OWNED = re.compile(
    r"\$whose(?: (?!and\b|to\b)"
    r"((?:current |remaining |missing |lost )?(?:hit points|life force|broken bones|[^ ,]+)))?"
)
_SAYABLE = re.compile(
    r"\w[\w '-]*"
)  # a wish can name a stat anything, and other signs would break its lessons
_WISH = "\ue000"  # stands in a frame for a player's words, in which no sign is markup
_PRONOUNS = {"me": ("I", "me", "my"), "them": ("they", "them", "their")}


@dataclass(frozen=True)
class Worded:
    """A wish, and the rule that grants it."""

    wish: str
    code: str
    works: str = ""  # a choice of triggers.toml, if not the first
    exact: bool = False  # the wish leaves no number to be guessed
    gist: str = ""  # the wish without the thing that is wished for


@dataclass(frozen=True)
class _Clause:
    said: str
    acts: str
    whom: str
    around: str  # the code that finds whom it befalls
    exact: bool

    @property
    def code(self) -> str:
        return _put(self.around, deed=self.acts)


class Phrasebook:
    def __init__(self, folder: Path, setting: Setting) -> None:
        self.words, self._shapes = (read_table(folder / f"{name}.toml") for name in ("words", "shapes"))
        self.deeds: list[Deed] = read_table(folder / "deeds.toml")["deeds"]
        self.common_deeds = _common(self.deeds)
        weights = {
            stat: self.words["stats"].get(stat, {}).get("weight", GOODS_WEIGHT)
            for stat in filter(_SAYABLE.fullmatch, setting.spendable_stats())
        }
        self._stats = [stat for stat, weight in weights.items() for _ in range(round(weight / GOODS_WEIGHT))]

    def keep(self, works: Callable[[str, Worded], bool]) -> None:
        """Keep the deeds of which a plain instance works, given the name of its power."""

        def passes(deed: Deed) -> bool:
            form = next(form for form in FORMS if form in deed)
            clause = self._clause(deed, form, Random(0), "me" if deed.get("cast") == "me" else "foe")
            return works(deed["power"], Worded(clause.said, clause.code, deed.get("works", "")))

        self.deeds = list(filter(passes, self.deeds)) if self._stats else []
        self.common_deeds = _common(self.deeds)

    def wording(self, random: Random, usual: dict[str, int] | None = None) -> Wording:
        return Wording(self.words, self._stats, random, usual or {})

    def draw(self, random: Random) -> Worded:
        while True:
            shapes = self._shapes["shapes"]
            shape = random.choices(shapes, [shape["weight"] for shape in shapes])[0]
            if worded := self._plain(random) if shape is shapes[0] else self._shaped(shape, random):
                return worded

    def for_thing(self, thing: str, random: Random) -> tuple[str, str]:
        """A wish for this thing, and the power that it varies."""
        deed = self._common_deed(random, leaning=1)
        said = inflected(self._clause(deed, "does", random).said, with_s=True)
        return self.asked(f"{with_article(thing)} that {said}", random), deed["power"]

    def asked(self, wish: str, random: Random) -> str:
        """A wish for a thing, as it might be asked for."""
        if re.match("(a|an|something|anything) ", wish):
            wish = self._framed(_WISH, "asked", random).replace(_WISH, wish)
        return wish[:1].upper() + wish[1:] if random.random() < 0.15 else wish

    def _plain(self, random: Random) -> Worded:
        deed = random.choices(self.deeds, [deed["weight"] for deed in self.deeds])[0]
        form = random.choices(FORMS, [len(deed.get(form, ())) for form in FORMS])[0]
        clause = self._clause(deed, form, random)
        wish = self.asked(self._framed(clause.said, form, random), random)
        return Worded(wish, clause.code, deed.get("works", ""), clause.exact, clause.said)

    def _shaped(self, shape: dict[str, Any], random: Random) -> Worded | None:
        """Nothing, if the deeds that were drawn do not suit the shape."""
        if not self.common_deeds:
            return None
        first = self._clause(self._common_deed(random), "does", random)
        if (needs := shape.get("needs")) and needs != self._subject(first):
            return None
        if needs == "user" and re.search(r"\btile\b", first.code):
            return None
        wording = self.wording(random)
        if stat := re.search(r'"(\w+)"', first.acts):  # the price is in something else
            wording.drawn["stat"] = "", stat[1]
        wording.drawn["deed"] = first.said, ""
        wording.drawn["to_deed"] = inflected(first.said, with_s=False), ""
        codes, exact = {"deed": first.code}, first.exact
        if "$second" in shape["code"]:
            in_turn = shape["code"] == "$deed\n$second"
            second, same = self._second(first, in_turn, random)
            if second.acts == first.acts:
                return None
            wording.drawn["second"], exact = (second.said, ""), exact and second.exact
            together = replace(first, acts=f"{first.acts}\n{second.acts}")
            codes = (
                {"deed": together.code, "second": ""} if same and in_turn else codes | {"second": second.code}
            )
        said = wording.said(random.choice(shape["said"]))
        code = _put(wording.code(shape["code"]), **codes)
        wish = self.asked(self._framed(said, "does", random), random)
        return Worded(wish, code, shape.get("works", ""), exact and "random" not in code, said)

    def _second(self, first: _Clause, in_turn: bool, random: Random) -> tuple[_Clause, bool]:
        """And whether it befalls those whom the first deed does."""
        name = self._subject(first)
        same = name != "user" and first.whom != "" and (in_turn or name == "target")
        same &= random.random() < SAME_WHOM

        def befalls_them(deed: Deed) -> bool:
            return first.whom in self._shapes["casts"].get(deed.get("cast"), ())

        same = same and any(map(befalls_them, self.common_deeds))
        while True:
            deed = self._common_deed(random)
            if not same or befalls_them(deed):
                form = "so" if "so" in deed and in_turn and random.random() < 0.12 else "does"
                return self._clause(deed, form, random, first.whom * same, again=same), same

    def _common_deed(self, random: Random, leaning: int = 2) -> Deed:
        deeds = self.common_deeds
        return random.choices(deeds, [deed["weight"] ** leaning for deed in deeds])[0]

    def _subject(self, clause: _Clause) -> str:
        if clause.whom:
            return str(self._shapes["whom"][clause.whom]["name"])
        return "" if re.search(r"\b(target|other)\b", clause.code) else "user"

    def _clause(self, deed: Deed, form: str, random: Random, whom: str = "", again: bool = False) -> _Clause:
        """With `again`, those whom it befalls have just been named."""
        wording = self.wording(random, deed.get("usual"))
        phrase = wording.chosen(random.choice(deed[form]))
        if cast := self._shapes["casts"].get(deed.get("cast")):
            drawn = random.choices(list(cast), list(cast.values()))[0]
            whom = whom or (drawn if "$who" in phrase or deed["cast"] == "me" else "foe")
            phrase = self._with_whom(phrase, whom, again, wording)
        said = inflected(wording.said(phrase), with_s=whom != "me" and not again, mark="%")
        around = self._shapes["whom"][whom].get("code", "$deed") if cast and not again else "$deed"
        acts, around = wording.code(deed["code"]), wording.code(around)
        return _Clause(said, acts, whom * bool(cast), around, wording.exact and "random" not in acts + around)

    def _with_whom(self, phrase: str, whom: str, again: bool, wording: Wording) -> str:
        row = self._shapes["whom"][whom]
        subject, object_, owner = _PRONOUNS["me" if whom == "me" else "them"]
        said = object_ if again else wording.said(wording.random.choice(row["said"]))
        pronoun = again or whom == "me"
        if not pronoun and (len(said.split()) > 2 or wording.random.random() < 0.1):
            phrase = _OWNED.sub(
                lambda owned: f"the {owned[1]} of $whom" if owned[1] else "that of $whom", phrase
            )
        wording.drawn |= {
            "whom": (said, row["name"]),
            "who": (subject if pronoun else said, ""),
            "whose": (owner if pronoun else said + "'" + "s" * (said[-1] != "s"), ""),
            "their": (owner, ""),
        }
        return phrase

    def _framed(self, said: str, form: str, random: Random) -> str:
        frames, wording = self.words["frames"][form], self.wording(random)
        forms = {"deed": inflected(said, True), "to_deed": inflected(said, False), "doing": with_ing(said)}
        wording.drawn = {slot: (words, "") for slot, words in forms.items()}
        frame = random.choices(list(frames), list(frames.values()))[0]
        return wording.said(frame).replace(" ,", ",").strip(" ,")


def _common(deeds: list[Deed]) -> list[Deed]:
    """A long wish is mostly made of everyday deeds."""
    return [deed for deed in deeds if "does" in deed and not deed.get("alone")]


def _put(code: str, **parts: str) -> str:
    """Each part in the place of its line, as far indented."""
    filled = re.sub(r"(?m)^( *)\$(deed|second)$", lambda line: textwrap.indent(parts[line[2]], line[1]), code)
    return filled.strip()
