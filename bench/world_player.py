"""A scripted player who follows the goal on screen, with no model and so with no wished artifact."""

import math
from collections import Counter
from contextlib import suppress
from functools import cached_property
from itertools import product

from bench.world_body import CROSSINGS, Body, Interrupted, Tile
from game.engine import stats
from game.engine.records import Entity

READS = 5  # seconds spent on each new goal, and on each menu
OUTDOORS = "emberwick"
SOURCES: dict[str, tuple[str, Tile]] = {
    "wood": ("trees", (-9, -5)),
    "ore": ("rocks", (11, -2)),
    "gems": ("gemstones", (56, -2)),
    "wheat": ("wheat", (5, 5)),
    "sow": ("soil", (5, 5)),
    "fish": ("water", (-5, 5)),
}
DOORS = {
    "the_dozy_owl": "The Dozy Owl",
    "herb_hut": "Herb Hut",
    "dark_cave": "Dark Cave",
    "sunken_crypt": "Sunken Crypt",
}


class Player(Body):
    @cached_property
    def _hunted(self) -> Counter[str]:
        return Counter()

    def play(self, until: float) -> None:
        last = None
        while self.world.clock.time < until:
            quest = self.world.entities[str(self.me.stats["quest"])]
            with suppress(Interrupted):
                self.wait(0.5 if quest.id == last else READS)
                last = quest.id
                if self.has("hp") < self.has("max_hp") * 0.55:
                    self.buy("Bed", "Sleep")
                self._pursue(quest)

    def _pursue(self, quest: Entity) -> None:
        verb, _, what = str(quest.stats["deed"]).partition(" ")
        spot = int(stats.number(quest, "goal_x")), int(stats.number(quest, "goal_y"))
        if verb in SOURCES:
            self.gather(verb)
        elif verb == "get":
            self.buy("Cauldron" if what == "Snail Charm" else "Anvil", what)
        elif verb in ("sell", "cook"):
            self.buy(*(("Market", "🐟") if verb == "sell" else ("Campfire", "Stew")))
        elif verb == "build":
            self.stock("wood", 12 if what else 3)
            self.stock("ore", 6 if what else 0)
            self.build(what or "Campfire", (self.me.x + 1, self.me.y + 1))
        elif verb == "wish":
            self.use("Wishing Well", "a wand that heals", seconds=30)
            self.engine.execute("credit", {"soul": self.me.id, "deed": "wish"})  # as taking its answer does
        elif verb == "arrive":
            self.go(spot)
        elif verb == "open":
            self._open(what)
        elif verb == "beat":
            self._hunt(what, spot if any(spot) else (-50, 30))

    def go(self, goal: Tile, place: str = OUTDOORS) -> None:
        self._enter(place)
        if place == OUTDOORS and self.gap(goal) > math.hypot(*goal) + 20:
            self.use("Travel", "🏡 Home")
        while self.gap(goal) > 1.5 and len(way := self.way_to(goal)) > 1:
            terrains = [self.engine.land.terrain_at(place, *tile) for tile in way]
            shut = next((i for i, name in enumerate(terrains) if name in CROSSINGS and i), len(way))
            for tile in [*way[6:shut:6], way[shut - 1]]:
                if place == "dark_cave":
                    self.use("Lantern")
                self.step_to(tile)
                for foe in [foe for foe in self.foes(3) if stats.number(foe, "speed") < 5][:1]:
                    self.fight(foe.id, 30)
            if shut < len(way):
                self._cross(way[shut], terrains[shut])
            if self.me.place != place:
                raise Interrupted

    def gather(self, what: str) -> None:
        terrain, home = SOURCES[what]
        if what == "sow":
            self.stock("gold", 1)
        if not self._tiles(terrain, 8):
            self.go(home)
        if not (found := self._tiles(terrain, 20)):
            if what == "wheat" and self._tiles("soil", 8):
                self.gather("sow")
            return self.wait(3)
        if self.gap(found[0]) > 3:
            self.go(found[0])
        if not self.use("Gather", list(found[0])):
            self.wait(1)
        elif what == "fish":
            while (bobber := self.artifact("Reel in")) and stats.number(bobber, "catch") < 2:
                self.wait(0.75)
            self.use("Reel in")
        for foe in self.foes(4)[:1]:
            self.fight(foe.id, 30)
        return None

    def stock(self, good: str, amount: float) -> None:
        until = self.world.clock.time + 240
        while self.has(good) < amount:
            if self.world.clock.time > until:
                raise Interrupted
            self.buy("Market", "🐟") if good == "gold" else self.gather(good)

    def buy(self, shop: str, words: str) -> None:
        fixture = self._nearest(shop)
        assert fixture and fixture.binding
        label, deal = next(each for each in fixture.binding.args["menu"].items() if words in each[0])
        for good, amount in deal.get("pay", {}).items():
            self.stock(good, amount)
        self.go((fixture.x, fixture.y), fixture.place)
        self.use(shop, label, seconds=READS)

    def build(self, words: str, tile: Tile) -> None:
        if not self.use("Hammer", next((c for c in self.choices("Hammer") if words in c), ""), list(tile)):
            self.step_to((self.me.x + 2, self.me.y + 3))
            raise Interrupted

    def _cross(self, tile: Tile, terrain: str) -> None:
        if self.gap(tile) < 5 and not self.use("Frost Wand", list(tile)):
            good, plan = ("wood", "Bridge") if terrain == "water" else ("ore", "Paving")
            if self.has(good) < 4:
                self.stock(good, 14)
            else:
                self.build(plan, tile)

    def _enter(self, place: str) -> None:
        if self.me.place not in (place, OUTDOORS):
            while not self.use("Travel", "🏡 Home"):
                self.wait(1)
        if self.me.place != place and (door := self._nearest(DOORS[place])):
            self.go((door.x, door.y + 1))
            if not self.use(door.name):
                raise Interrupted

    def _open(self, name: str) -> None:
        if not (chest := self._nearest(name)):
            return self.go((self.me.x - 25, self.me.y + 15))
        if name == "Cave Chest" and not self.artifact("Lantern"):
            self.buy("Anvil", "Lantern")
        if name == "Vault Chest":
            self.stock("wood", 1)
            self.stock("ore", 1)
            self.go((-5, 63))
            if not self.artifact("Lamp post"):
                self.build("Lamp", (-6, 64))
            self.step_to((6, 64))
            self.wait(1.5)
        self.go((chest.x, chest.y), chest.place)
        self.use(name, seconds=READS)
        return None

    def _hunt(self, breed: str, spot: Tile) -> None:
        if breed == "Lich King" and not self.artifact("Leech Ring"):
            return self._open("Bone Chest")
        if quarry := [foe for foe in self.foes(18) if breed in ("", foe.stats["breed"])]:
            foe = min(quarry, key=lambda each: self._hunted[each.id])  # one may be penned in by trees
            self._hunted[foe.id] += 1
            if self.world.gap(self.me, foe) > 9:
                self.go((foe.x, foe.y), self.me.place)
            return self.fight(foe.id, 150 if stats.number(foe, "max_hp") > 200 else 40)
        self.go(*(((0, -4), "sunken_crypt") if breed == "Lich King" else (spot, OUTDOORS)))
        for foe in self.foes(18)[:1]:
            self.fight(foe.id, 40)
        return self.wait(2)

    def _nearest(self, name: str) -> Entity | None:
        standing = [each for each in self.world.named(name) if each.place]
        return min(
            standing, key=lambda each: (each.place != self.me.place, self.gap((each.x, each.y))), default=None
        )

    def _tiles(self, terrain: str, radius: int) -> list[Tile]:
        """Those that can be worked from open ground beside them, the nearest first."""
        me, land, steps = self.me, self.engine.land, range(-radius, radius + 1)
        tiles = ((me.x + dx, me.y + dy) for dx, dy in product(steps, steps))
        found = [tile for tile in tiles if land.terrain_at(me.place, *tile) == terrain]
        return sorted(found, key=self.gap)
