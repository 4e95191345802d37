"""A scripted model that answers a making's questions by chance. It proves plumbing, never quality."""

import random
import re
import time
from contextlib import contextmanager

from game.host.options import Options
from game.host.realm import Realm
from tests.scripted_model import ScriptedModel

MODEL = "openai:scripted"
AROUND = "for other in world.nearby(user, 4):\n        "
CODE = {
    r"Take (\d+) (hp|mana) from the target": "target['{1}'] -= {0}",
    r"Make the target lose (\d+) hp each second for (\d+)": "world.over_time(target, 'hp', -{0}, {1})",
    r"Lower the target's speed": "world.boost(target, 'speed', -2, 3)",
    r"Push the target": "world.push(target, user, 4)",
    r"Pull the target": "world.pull(target, user, 3)",
    r"Steal 2 gold": "target['gold'] -= 2\n    user['gold'] += 2",
    r"Make everyone": AROUND + "world.over_time(other, 'hp', -4, 6)",
    r"Take 18 hp from everyone": AROUND + "other['hp'] -= 18",
    r"Lower the speed of everyone": AROUND + "world.boost(other, 'speed', -3, 5)",
    r"Push everyone": AROUND + "world.push(other, user, 4)",
    r"Give me 10 (\w+)": "user['{0}'] += 10",
    r"Make me gain": "world.over_time(user, 'hp', 3, 6)",
    r"Raise my speed": "world.boost(user, 'speed', 3, 4)",
    r"Summon one": "world.spawn('Pet', '🐈', user['x'] + 1, user['y'], kind='soul')",
}


def by_chance(schema, chance):
    if "enum" in schema:
        return chance.choice(schema["enum"])
    if schema["type"] == "object":
        return {name: by_chance(part, chance) for name, part in schema["properties"].items()}
    if schema["type"] == "array":
        return [by_chance(schema["items"], chance) for _ in range(schema.get("minItems", 0))]
    if schema["type"] == "boolean":
        return True
    return " ".join("".join(chance.choices("aeioubdklmrst", k=5)).title() for _ in range(2)) + "'s"


def asked_function(request, body=None):
    """The function that was asked for, or else one with this body."""
    asked = request["messages"][-1]["content"]
    found = sorted(
        (hit.start(), line.format(*hit.groups()))
        for task, line in CODE.items()
        for hit in re.finditer(task, asked)
    )
    lines = [body] if body else [line for _, line in found]
    heading = asked[asked.rfind("```python") :].strip()
    return heading + "".join(f"\n    {line}" for line in lines) + "\n    return 'Done.'\n```"


def dutiful(request):
    if shape := request.get("response_format"):
        return by_chance(shape["json_schema"]["schema"], random.Random(request["messages"][-1]["content"]))
    return asked_function(request)


@contextmanager
def scripted_author(monkeypatch, answer=dutiful):
    with ScriptedModel(answer) as server:
        monkeypatch.setenv("OPENAI_API_BASE", server.url)
        yield server


@contextmanager
def making(folder, theme=None, model=MODEL, large=False, seed=None):
    with Realm(Options(folder, seed=seed, model=model, theme=theme)) as realm:
        while realm.master.waking.loading:
            time.sleep(0.01)
        if realm.tools.model and not large:
            realm.tools.model.parameters = 1
        yield realm


def go_on(realm, until=None, seconds=90):
    creator, deadline = realm.master.creator, time.monotonic() + seconds
    while creator.unfinished and not (until and until()):
        assert time.monotonic() < deadline, creator.news()
        realm.master.step()
        time.sleep(0.002)
