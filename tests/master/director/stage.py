"""A world with one player, and a scripted model that chooses acts. It proves plumbing, never quality."""

import time
from contextlib import contextmanager

from game.engine import motion
from game.engine.records import Effect, Proof
from game.host.options import Options
from game.host.realm import Realm
from game.master.director import turns
from game.master.forge.forge import Forged
from game.protocol.directing import BANNER, DIRECTION
from tests.scripted_model import ScriptedModel
from ttc_lib import ToolError

CHEER = """def cheer_up(world: World, user: Entity) -> str:
    for each in world.nearby(user, 8):
        each["gold"] = each.get("gold", 0) + 1
    return "Coins!"
"""
DEFAULTS = {"name": "Zephyrine", "guardian": "Old Moulder", "story": "She mends kites."}
DEFAULTS |= {"creature": "wolf", "scenery": "oak", "thing": "bell", "color": "teal", "to": "here"}
DEFAULTS |= {"power": "a purse that pays everyone near me", "change": "it pays everyone", "words": "Behold!"}


def shapes(request):
    """What the director offered, by act."""
    offered = request["response_format"]["json_schema"]["schema"]["anyOf"]
    return {shape["properties"]["act"]["const"]: shape["properties"] for shape in offered}


def choose(request, act=None, **given):
    if "anyOf" not in request["response_format"]["json_schema"]["schema"]:
        return {"awake": True}
    offered = shapes(request)
    act = act or next(iter(offered))
    first = {name: field.get("enum", [DEFAULTS.get(name, "any")])[0] for name, field in offered[act].items()}
    return first | {"act": act} | {name: given[name] for name in given.keys() & first.keys()}


class Stage:
    def __init__(self, realm, server):
        self.realm, self.server, self.world, self.engine = realm, server, realm.world, realm.engine
        self.director = realm.master.director
        self.attempts, self.feeds, self.events, self.failures, self.orders = [], [], [], [], []
        self.sources, self.effects = [CHEER], (Effect("others", "stat", "gold", 1),)
        realm.master.herald.audience = self
        self.director.turns.on_attempt.append(self.attempts.append)
        self.engine.on_commit.append(lambda commit: self.events.extend(commit.events))
        self.engine.on_outcome.append(lambda use, end: end.failed and self.failures.append(end.message))
        self.id = self.engine.join("ann")
        realm.minds.arrive(self.id)
        self.wished = False

    def publish(self, name, data, soul=None, keep=True):
        self.feeds.append((name, data))

    def report(self, activity):
        pass

    @property
    def me(self):
        return self.world.entities[self.id]

    @property
    def banners(self):
        return [data for name, data in self.feeds if name == BANNER]

    def held(self, name, soul=None):
        return next((each for each in self.world.held(soul or self.id) if each.name == name), None)

    def named(self, name):
        return self.world.named(name)[-1]

    def set(self, soul=None, **values):
        with self.engine.upkeep():
            self.world.update(soul or self.id, stats=self.world.entities[soul or self.id].stats | values)

    def put(self, x, y, place=None):
        with self.engine.upkeep():
            motion.put_at(self.engine.land, self.me, place or self.me.place, x, y)

    def step(self):
        self.director.step(self.realm.master.waking.model, wished=self.wished)

    def until(self, done, minds=False):
        """Time stands still while the director works."""
        deadline = time.monotonic() + 60
        while not done():
            assert time.monotonic() < deadline, (self.feeds, [each.result for each in self.attempts])
            if self.director.busy or self.realm.master.waking.loading:
                time.sleep(0.003)
            else:
                self.engine.advance(self.world.clock.time + 0.5)
                if minds:
                    self.realm.minds.step()
            self.step()

    def wait(self, seconds, minds=False):
        end = self.world.clock.time + seconds
        self.until(lambda: self.world.clock.time >= end and not self.director.busy, minds)

    def order(self, act, text="do it", **given):
        """Instruct the director, whose model answers with this act. Returns the answer."""
        self.server.answer = lambda request: choose(request, act, **given)
        self.feeds.clear()
        self.director.instruct(self.id, text)
        self.until(lambda: self._answers() and not self.director.busy)
        return self._answers()[-1]

    def _answers(self):
        return [data for name, data in self.feeds if name == DIRECTION and data.answer]

    def grant(self, order):
        """In place of the forge, which has tests of its own."""
        self.orders.append(order)
        if not self.sources:
            raise ToolError("Nothing that was written passed its trials.")
        tools = self.realm.tools
        tool = tools.add_tool(self.sources[0], order.wish, how="written")
        proof = Proof("written", self.effects, {"gold": 2})
        return Forged(tool, "Purse", "👛", proof, 4.5, None)


@contextmanager
def staged(folder, monkeypatch, model="openai:scripted", prompt=None):
    with ScriptedModel(choose) as server:
        monkeypatch.setenv("OPENAI_API_BASE", server.url)
        monkeypatch.setattr(turns, "FAST", float("inf"))
        with Realm(Options(folder, model=model, prompt=prompt)) as realm:
            stage = Stage(realm, server)
            monkeypatch.setattr(turns.Forge, "grant", lambda forge, order: stage.grant(order))
            stage.until(lambda: not realm.master.waking.loading)
            stage.step()
            yield stage
