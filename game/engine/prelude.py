"""The sandbox's side of a use: the `world` that a tool sees, and the diff of what it changed.

A tool can tamper with none of this, and bridge.py trusts none of it either.
"""

import re
from functools import lru_cache
from unicodedata import normalize

from game.engine.api.forms import RECORDED
from game.engine.api.reference import METHODS

PRELUDE = """
def invoke(tool, payload, ask):
    if isinstance(payload, dict):
        return [invoke(tool, each, ask) for each in payload["each"]]
    takes, methods, user_id, args, entity_args, shown, told = payload
    seen, queue, gone = {}, [], []

    def learn(entities):
        for fresh in entities:
            live = fresh
            if fresh["id"] in seen:
                live = seen[fresh["id"]][0]
                live.clear()
                live.update(fresh)
            seen[fresh["id"]] = (live, dict(fresh))

    def pending():
        changes = []
        for key, (live, old) in seen.items():
            if live != old:
                changed = {k: v for k, v in live.items() if k not in old or old[k] != v}
                changes.append([key, changed, [k for k in old if k not in live]])
                old.clear()
                old.update(live)
        calls = list(queue)
        queue.clear()
        return [changes, calls]

    def plain(value):
        return value["id"] if isinstance(value, dict) and "id" in value else value

    def call(name, a, k):
        return [name, [plain(v) for v in a], {key: plain(v) for key, v in k.items()}]

    def query(name, a, k):
        done, asked = pending(), call(name, a, k)
        changed = done != [[], []]
        if changed or name not in ("tile", "find", "artifact", "place"):
            told.pop("place", None)
        if not (changed or k):  # a crossing is dear, and these are known without one
            if name == "place" and not a and name in told:
                return told.pop(name)
            key = told.get(name) if name == "artifact" and not a else None
            key = asked[1][0] if name == "find" and len(a) == 1 else key
            if isinstance(key, str) and key in seen and key not in gone:
                return seen[key][0]
        value, shape, fresh, lost = ask([done, asked])
        gone.extend(lost)
        if shape == "refused":
            raise SystemExit
        learn(fresh)
        if shape == "entities":
            return [seen[key][0] for key in value]
        return seen[value][0] if shape == "entity" else value

    def start(function, takes, k):
        if "world" in takes:
            k["world"] = world
        if "user" not in takes:
            k.pop("user", None)
        elif "user" not in k:
            k["user"] = seen[user_id][0]
        return function(**k)

    def run(self, tool, **k):
        source, takes, methods = query("run", [tool], {})
        equip(methods)
        scope = {}
        exec(source, scope)
        return start(scope[tool], takes, k)

    def stand_in(name, recorded):
        if recorded:
            return lambda self, *a, **k: queue.append(call(name, a, k))
        return run if name == "run" else lambda self, *a, **k: query(name, a, k)

    def equip(methods):
        for name, recorded in methods:
            setattr(World, name, stand_in(name, recorded))

    class World:  # made anew for each use, so that no tool can patch it for the next
        pass

    world = World()
    equip(methods)
    learn(shown)
    for name in entity_args:
        args[name] = seen[args[name]][0]
    message = start(tool, takes, args)
    return [pending(), "" if message is None else str(message)]
"""


@lru_cache(4096)
def methods_for(source: str) -> tuple[tuple[str, bool], ...]:
    """Those that a tool could call, and whether each is only recorded. Making all would slow each use."""
    words = set(re.findall(r"\w+", normalize("NFKC", source)))
    everything = not words.isdisjoint(("getattr", "hasattr"))
    return tuple((name, name in RECORDED) for name in METHODS if everything or name in words)
