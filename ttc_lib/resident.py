"""The source that runs inside the sandbox, around every tool."""

# One loop stays resident and suspends at `_ttc_done`: resuming it is far cheaper than a new feed.
# A tool's exception is left to end the feed, because only then does Monty give its line.
RESIDENT = """
_ttc_given, _ttc_kept, _ttc_compiled = {}, {}, [0]

def load_tool(name, source, stateless):
    scope = _ttc_kept.get(source)
    if scope is None:
        scope = _ttc_given.copy()
        _ttc_compiled[0] += len(source) + 200
        exec(source, scope)
        if stateless:
            _ttc_kept[source] = scope
    return scope[name]

def _ttc_serve(function_names):
    import json, random

    def dump(value):
        return json.dumps(value, allow_nan=False)

    def ask(value):
        return json.loads(_ttc_ask(dump(value)))

    def host_function(name):
        return lambda *args, **kwargs: json.loads(_ttc_call(dump([name, args, kwargs])))

    def next_of(items, *default):  # Monty makes a list of a generator expression
        if type(items) is list:
            return items.pop(0) if items else next(iter(items), *default)
        return next(items, *default)

    _ttc_given.update({name: host_function(name) for name in function_names})
    _ttc_given["next"] = next_of
    _ttc_compiled[0] += 200
    reply = "null"
    while True:
        name, source, stateless, payload, seed = json.loads(_ttc_done(reply, _ttc_compiled[0]))
        random.seed(seed)
        reply = dump(invoke(load_tool(name, source, stateless), payload, ask))
"""
