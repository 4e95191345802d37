"""A mind in words: for the overseer, and for a player who comes back."""

from typing import Any

from game.engine import memories, stats
from game.engine.records import Entity, Memory
from game.engine.world import World
from game.minds.choice import Option
from game.minds.mind import Mind

BLIP = 20.0  # seconds: after a shorter absence there is nothing to tell
MOST_NEWS = 5

_REASONS = {
    "goal": "it serves the goal",
    "means": "it brings what something else takes",
    "curiosity": "nobody has tried that yet",
    "nature": "that is their nature",
    "fashion": "players do so at such times",
    "habit": "their player did so at such times",
    "delight": "it is fun",
}


def report(world: World, soul: Entity, mind: Mind | None) -> dict[str, Any]:
    known = [(world.entities[key], liking) for key, liking in soul.opinions.items() if key in world.entities]
    needs = (
        n for n, s in world.stats.items() if n in soul.stats and s.weight and (s.need or s.show == "bar")
    )
    remembered = sorted(world.memories.get(soul.id, ()), key=lambda memory: memory.time)
    return {
        "id": soul.id,
        "name": soul.name,
        "traits": list(soul.nature.traits) if soul.nature else [],
        "history": soul.description,
        "goal": soul.goal.text if soul.goal else "",
        "why": _why(mind) if mind else ["Resting." if soul.away else "A player decides."],
        "needs": {name: soul.stats[name] for name in needs},
        "opinions": [
            {"id": other.id, "name": other.name, "liking": liking}
            for other, liking in sorted(known, key=lambda pair: -pair[1])
        ],
        "memories": [
            {"time": m.time, "text": told(m), "importance": round(m.importance, 2)} for m in remembered
        ],
    }


def meanwhile(world: World, soul: Entity) -> list[str]:
    away, now = soul.away, world.clock.time
    if away is None or now - away.since < BLIP:
        return []
    used = [name + f" {count} times" * (count > 1) for name, count in away.used.items()]
    changes = stats.differences(away.stats, soul.stats).items()
    gained = [f"{by:g} {name}" for name, by in changes if by > 0 and stats.is_owned(world.stats[name])]
    since = (memory for memory in world.memories.get(soul.id, ()) if memory.time > away.since)
    news = sorted(since, key=lambda memory: -memories.vividness(memory, now))[:MOST_NEWS]
    lines = [f"You {verb} {', '.join(what)}." for verb, what in (("used", used), ("gained", gained)) if what]
    lines += [told(memory) for memory in sorted(news, key=lambda memory: memory.time)]
    return lines or ["Nothing much happened while you were away."]


def told(memory: Memory) -> str:
    return f"Heard from {memory.teller}: {memory.text}" if memory.teller else memory.text


def _why(mind: Mind) -> list[str]:
    lines = ["Strolls: nothing seemed worth doing."] if mind.idle else []
    for option in mind.weighed:
        aim = option.target.name if option.target else option.topic
        what = option.artifact.name + (f" ({aim})" if aim else "")
        lines.append(
            f"{'Passed over' if lines else 'Chose'} {what}, worth {option.worth:.1f}: {_reason(option)}."
        )
    return lines


def _reason(option: Option) -> str:
    motive = option.motive
    changes = [effect for effect in option.effects if effect.what == "stat"]
    if motive == "itself":
        own = [e.name for e in changes if e.who == "user" and e.amount > 0] or [e.name for e in changes]
        return f"wants {' and '.join(dict.fromkeys(own))}"
    if motive == "others":
        theirs = dict.fromkeys(
            f"{'more' if e.amount > 0 else 'less'} {e.name}" for e in changes if e.who != "user"
        )
        return f"wishes {option.target.name if option.target else 'those near'} {' and '.join(theirs)}"
    return _REASONS[motive]
