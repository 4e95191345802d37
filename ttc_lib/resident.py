"""The source that runs inside the sandbox, around every tool."""

# One loop stays resident and suspends at `_ttc_done`: resuming it is far cheaper than a new feed.
# A tool's exception is left to end the feed, because only then does Monty give its line.
RESIDENT = """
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

    given = {name: host_function(name) for name in function_names}
    given["next"] = next_of
    reply = "null"
    while True:
        name, source, payload, seed = json.loads(_ttc_done(reply))
        random.seed(seed)
        scope = given.copy()
        exec(source, scope)
        reply = dump(invoke(scope[name], payload, ask))
"""
