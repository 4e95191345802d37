"""The sandbox's side of a use: the `world` that a tool sees, and the diff of what it changed.

A tool can tamper with none of this, and bridge.py trusts none of it either.
"""

import re
from functools import lru_cache
from unicodedata import normalize

from game.engine.api.forms import RECORDED
from game.engine.api.reference import METHODS

# A crossing is dear, so `query` makes none for an answer that it has. `told` are those that were worked out
# in advance. They hold while the world is as it was, and the steps that it has yet to hear of are quiet.
PRELUDE = """
def plain(value):
    return value["id"] if isinstance(value, dict) and "id" in value else value

def call(name, a, k):
    return [name, [plain(v) for v in a], {key: plain(v) for key, v in k.items()} if k else k]

def is_quiet(steps):
    for changes, calls in steps:
        for _, changed, _ in changes:
            if "x" in changed or "y" in changed or "name" in changed:
                return False
        for each in calls:
            if each[0] not in ("show", "sound", "say", "tell", "run"):
                return False
    return True

def invoke(tool, payload, ask):
    takes, methods, uses, artifact, told = payload
    seen, queue, steps, gone, users = {}, [], [], [], []

    def learn(entities):
        for fresh in entities:
            live = fresh
            if fresh["id"] in seen:
                live = seen[fresh["id"]][0]
                live.clear()
                live.update(fresh)
            seen[fresh["id"]] = (live, dict(fresh))

    def note():
        changes = []
        for key, (live, old) in seen.items():
            if live != old:
                changed = {k: v for k, v in live.items() if k not in old or old[k] != v}
                changes.append([key, changed, [k for k in old if k not in live]])
                old.clear()
                old.update(live)
        if changes or queue:
            steps.append([changes, list(queue)])
            queue.clear()

    def pending():
        done = list(steps)
        steps.clear()
        return done

    def known(asked):
        name, a, k = asked
        for index, each in enumerate(told):
            if each[0] == asked:
                if name == "run":  # it is paid for all the same
                    steps.append([[], [asked]])
                return told.pop(index)[1:]
        key = artifact if name == "artifact" and not a else None
        key = a[0] if name == "find" and len(a) == 1 else key
        if isinstance(key, str) and key in seen and key not in gone and not k:
            return key, "entity"

    def query(name, a, k):
        note()
        asked = call(name, a, k)
        quiet = is_quiet(steps)
        answer = known(asked) if quiet else None
        if answer is None:
            answer = ask([pending(), asked, quiet])
            if answer[1] == "refused":
                raise SystemExit
            if not answer[4]:
                told.clear()
            learn(answer[2])
            gone.extend(answer[3])
        if answer[1] == "entities":
            return [seen[key][0] for key in answer[0]]
        return seen[answer[0]][0] if answer[1] == "entity" else answer[0]

    def start(function, takes, k):
        if "world" in takes:
            k["world"] = world
        if "user" not in takes:
            k.pop("user", None)
        elif "user" not in k:
            k["user"] = users[-1]
        return function(**k)

    def run(self, tool, **k):
        source, stateless, takes, methods = query("run", [tool], {})
        equip(methods)
        return start(load_tool(tool, source, stateless), takes, k)

    def stand_in(name, recorded):
        if recorded:
            return lambda self, *a, **k: queue.append(call(name, a, k))
        return run if name == "run" else lambda self, *a, **k: query(name, a, k)

    def equip(methods):
        for name, recorded in methods:
            setattr(World, name, stand_in(name, recorded))

    endings = []
    for user_id, args, entity_args, shown in uses:

        class World:  # made anew for each use, so that no tool can patch it for the next
            pass

        world = World()
        equip(methods)
        seen.clear()
        learn(shown)
        users.append(seen[user_id][0])
        for name in entity_args:
            args[name] = seen[args[name]][0]
        message = start(tool, takes, args)
        note()
        endings.append([pending(), "" if message is None else str(message)])
    return endings
"""


@lru_cache(4096)
def methods_for(source: str) -> tuple[tuple[str, bool], ...]:
    """Those that a tool could call, and whether each is only recorded. Making all would slow each use."""
    words = set(re.findall(r"\w+", normalize("NFKC", source)))
    everything = not words.isdisjoint(("getattr", "hasattr"))
    return tuple((name, name in RECORDED) for name in METHODS if everything or name in words)
