"""What a tool's trials came to, in terms by which two tools can be compared."""

import math
from dataclasses import dataclass

from game.engine.records import Effect
from game.master.proving import Setting, Trial

_WHOM = {"user": "you", "target": "the target", "others": "those nearby", "world": ""}
_WHAT = {
    "alters": "disguise",
    "tile": "change the ground",
    "spawns": "create something",
    "removes": "destroy something",
}


@dataclass(frozen=True, order=True)
class Deed:
    what: str
    whom: str = ""
    timing: str = ""

    def __str__(self) -> str:
        return f"{self.what} {self.whom}".strip()

    @property
    def roughly(self) -> "Deed":
        """Whether one other or many are meant, and how soon, is often past a small model."""
        return Deed(self.what, self.whom if self.whom in ("you", "") else "someone")


def deeds_of(trials: list[Trial], setting: Setting) -> frozenset[Deed]:
    """Show and talk are not counted, unless they are all that there is."""
    deeds = {_deed(effect, trial, setting) for trial in trials for effect in trial.effects} - {None}
    shows = any(trial.effects for trial in trials)
    return frozenset(filter(None, deeds)) or frozenset([Deed("make a show" if shows else "tell something")])


def agreement(one: frozenset[Deed], other: frozenset[Deed]) -> float:
    """From 0, for nothing in common, to 1."""
    ours, theirs = ({(0, d.roughly) for d in deeds} | {(1, d) for d in deeds} for deeds in (one, other))
    return len(ours & theirs) / len(ours | theirs)


def _deed(effect: Effect, trial: Trial, setting: Setting) -> Deed | None:
    whom = _WHOM[effect.who]
    if effect.what == "stat":
        stat = setting.stats.get(effect.name)
        name = effect.name.replace("_", " ") if stat and stat.weight else "a quality"
        timing = "" if stat and stat.springs_back else effect.timing
        return Deed(f"{'raise' if effect.amount > 0 else 'lower'} {name} for", whom, timing)
    if effect.what == "moves":
        return Deed("move" if effect.who == "user" else _way(trial), whom)
    return Deed(_WHAT[effect.what], whom) if effect.what in _WHAT else None


def _way(trial: Trial) -> str:
    """Whether the others ended farther from where the user stood."""
    before, later = (
        sum(
            math.hypot(float(at["x"]), float(at["y"]))
            for role, at in trial.moments[m].items()
            if role != "user"
        )
        for m in ("before", "later")
    )
    return "push" if later > before else "pull"
