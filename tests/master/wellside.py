"""The shipped world with its Game Master and no socket, and short ways to wish in it."""

import time
from collections import defaultdict
from contextlib import contextmanager

from game.engine.admission import usable
from game.host.options import Options
from game.host.realm import Realm


class Wellside:
    def __init__(self, realm):
        self.realm, self.world, self.engine = realm, realm.world, realm.engine
        self.wishes = realm.master.wishes
        self.told = defaultdict(list)
        self.me = self.join("me")
        realm.master.herald.audience = self

    def publish(self, name, data, soul=None, keep=True):
        if name == "forge":
            self.told[soul].append(data)

    def report(self, activity):
        pass

    def join(self, key):
        soul = self.engine.join(key)
        self.realm.minds.arrive(soul)
        return soul

    def until(self, look, seconds=30):
        deadline = time.monotonic() + seconds
        while not (seen := look()):
            assert time.monotonic() < deadline, f"it never happened; last told: {self.told[self.me][-1:]}"
            self.wishes.step(warms=False)
            time.sleep(0.005)
        return seen

    def stat(self, name, soul=None):
        return self.world.entities[soul or self.me].stats.get(name, 0)

    def set(self, **values):
        with self.engine.upkeep():
            self.world.update(self.me, stats=self.world.entities[self.me].stats | values)

    def held(self, soul=None):
        """The wished artifacts, by name."""
        return {e.name: e for e in self.world.held(soul or self.me) if e.binding and e.binding.proof}

    def offers(self, soul=None):
        return [e for e in self.world.held(soul or self.me) if e.binding and e.binding.slot == "offer"]

    def drop(self, text, soul=None):
        soul = soul or self.me
        well = next(e for e in usable(self.world, self.world.entities[soul]) if e.binding.slot == "wish")
        outcome = self.engine.use(soul, well.id, {"wish": text})
        assert outcome.success, outcome.message

    def last_word(self, soul=None):
        told = self.told[soul or self.me]
        heard = len(told)
        return self.until(lambda: [news for news in told[heard:] if news.stage in ("granted", "refused")])[0]

    def wish(self, text):
        self.drop(text)
        return self.last_word()

    def answer(self, choice, soul=None):
        outcome = self.engine.use(soul or self.me, self.offers(soul)[0].id, {"choice": choice})
        assert outcome.success, outcome.message

    def take(self, text):
        news = self.wish(text)
        assert news.stage == "granted", news.note
        self.answer("take it")
        self.wishes.step(warms=False)
        return list(self.held().values())[-1]

    def let_pass(self, seconds):
        self.engine.advance(self.world.clock.time + seconds)


@contextmanager
def wellside(folder, model="none"):
    with Realm(Options(folder, model=model)) as realm:
        yield Wellside(realm)
