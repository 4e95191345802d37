"""The sandbox's side of a use: the `world` that a tool sees, and the diff of what it changed.

A tool can tamper with none of this, and bridge.py trusts none of it either.
"""

from game.engine.api.forms import RECORDED
from game.engine.api.reference import METHODS

_SOURCE = """
def invoke(tool, payload, ask):
    takes, user_id, args, entity_args, shown = payload
    seen, queue = {}, []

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
        value, shape, fresh = ask([pending(), call(name, a, k)])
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

    class World:  # made anew for each use, so that no tool can patch it for the next
{methods}
        def run(self, tool, **k):
            source, takes = query("run", [tool], {})
            scope = {}
            exec(source, scope)
            return start(scope[tool], takes, k)

    world = World()
    learn(shown)
    for name in entity_args:
        args[name] = seen[args[name]][0]
    message = start(tool, takes, args)
    return [pending(), "" if message is None else str(message)]
"""


def _stand_in(name: str) -> str:
    body = f"queue.append(call({name!r}, a, k))" if name in RECORDED else f"return query({name!r}, a, k)"
    return f"        def {name}(self, *a, **k): {body}"


PRELUDE = _SOURCE.replace("{methods}", "\n".join(_stand_in(n) for n in METHODS if n != "run"))
