"""What an artifact's trials make of it: its effects, its bounds and its power."""

from game.engine.effects import merged
from game.engine.records import Effect, Proof
from game.master.proving import MOST_CHANGE, Setting, Trial

HEADROOM = 2  # a later use may change a stat by this many times what the trials showed
CROWD_COUNTS = 3  # an effect on everyone nearby is priced as so many
WORTH = {"moves": 4.0, "tile": 1.0, "spawns": 8.0, "removes": 40.0}


def greatest(trials: list[Trial]) -> list[Effect]:
    """Each kind of effect that any trial showed, at its greatest. A tool that changes nothing tells."""
    by_size = sorted((e for trial in trials for e in merged(trial.effects)), key=lambda e: abs(e.amount))
    kinds = {(e.who, e.what, e.name, e.timing, e.amount < 0): e for e in by_size}
    return sorted(kinds.values(), key=lambda e: (e.who, e.what == "shows", e.name)) or [
        Effect("world", "tells")
    ]


def proof(how: str, effects: list[Effect], setting: Setting) -> Proof:
    """A stat that matters, and that no trial changed, cannot be changed later either."""
    caps = {name: 0.0 for name, stat in setting.stats.items() if stat.weight}
    for effect in effects:
        if effect.what == "stat":
            caps[effect.name] = max(caps.get(effect.name, 0), min(HEADROOM * abs(effect.amount), MOST_CHANGE))
    return Proof(how, tuple(effects), caps)


def power(effects: list[Effect], setting: Setting) -> float:
    """How much one use changes, by the weights that souls give to stats, leaving out its user's losses."""
    total = 0.0
    for effect in effects:
        stat = setting.stats.get(effect.name) if effect.what == "stat" else None
        if not (stat and effect.who == "user" and stat.weight * effect.amount < 0):
            each = abs(stat.weight) if stat else WORTH.get(effect.what, 0)
            total += each * max(1, abs(effect.amount)) * (CROWD_COUNTS if effect.who == "others" else 1)
    return round(total, 1)
