"""Carrying out an act on the world's thread: within its budget, in plain sight, and tidily."""

from dataclasses import asdict
from typing import Any

from game.engine import allowance
from game.engine.engine import Engine
from game.engine.errors import Refusal
from game.engine.limits import TEXT
from game.engine.players import is_villager
from game.engine.records import Act, Entity
from game.engine.work import Work
from game.engine.world import slug
from game.master.director import briefing, meanings, sites
from game.master.director.asking import Choice
from game.master.director.briefing import Brief
from game.master.director.repertoire import FORGED, WONDER, Repertoire
from game.master.forge.forge import Forged
from game.master.herald import Herald
from game.master.names import unused
from game.master.well.gifts import bind_forged
from game.protocol.directing import BANNER, Banner

OUT_OF_SIGHT = 24  # tiles from every player, beyond which leftovers may go
KEPT_ACTS = 100  # of which nothing is left


class Stagecraft:
    def __init__(self, engine: Engine, repertoire: Repertoire, herald: Herald) -> None:
        self._engine, self._world, self._repertoire, self._herald = engine, engine.world, repertoire, herald

    def perform(self, brief: Brief, choice: Choice, forged: Forged | None) -> str:
        """Returns what was done, in the act's own true words. The brief is of this moment. Raises Refusal."""
        world, tool = self._world, choice.form.act.name
        if (player := brief.digest.player).away:
            raise Refusal("The player has gone.")
        args = self._arguments(brief, choice, player)
        powers = {key: self.bind(forged, args[key]) for key in args.keys() & {*FORGED, WONDER} if forged}
        touched: list[str] = []

        def check(work: Work, since: int) -> None:
            allowance.check(work, since, instructed=bool(brief.instruction))
            touched.extend(
                self._note(since, Act(world.clock.now, tool, player.id, args.get("name", "")), powers)
            )

        outcome = self._engine.execute(tool, args | powers, check=check)
        if not outcome.success:
            self.discard(*powers.values())
            raise Refusal(outcome.message)
        done = outcome.message[:1].upper() + outcome.message[1:]
        if touched:
            at = next(
                (key for key in touched if key in world.entities and world.entities[key].place), player.id
            )
            emoji, title = self._repertoire.terms(tool).emoji, args.get("name", "")
            self.announce(player.id, at, Banner(emoji, title, done, choice.because, choice.words))
        return done

    def artifact(self, key: str) -> Entity:
        if key not in self._world.entities:
            raise Refusal("That artifact is gone.")
        return self._world.entities[key]

    def bind(self, forged: Forged, text: str) -> str:
        if not (bound := bind_forged(self._engine, forged, text)).success:
            raise Refusal(bound.message)
        return bound.message

    def discard(self, *artifacts: str) -> None:
        with self._engine.upkeep():
            for key in artifacts:
                if key in self._world.entities:
                    self._world.remove(key)

    def announce(self, player: str, at: str, banner: Banner) -> None:
        """A presence at the spot, a line in the chronicle, and a banner for all in that place."""
        said = f"“{banner.words}”" if banner.words else ""
        line = " ".join(filter(None, (banner.because, "The Game Master:", banner.text, said)))[:TEXT]
        seen = {"player": player, "at": at, "emoji": banner.emoji, "line": line, "words": banner.words}
        self._engine.execute("appear", seen)
        for soul in self._world.present():
            if self._world.gap(soul, self._world.entities[player]) <= OUT_OF_SIGHT:
                self._herald.tell(BANNER, banner, soul.id, keep=False)

    def tidy(self) -> None:
        """Of each kind of act, the oldest leftovers make way for newer ones, where nobody sees them go."""
        world, counts = self._world, dict[str, int]()
        newest_first = sorted(world.acts, key=int, reverse=True)
        with self._engine.upkeep():
            for index, key in enumerate(newest_first):
                act = world.acts[key]
                terms, left = self._repertoire.terms(act.tool), briefing.left_of(world, act)
                counts[act.tool] = counts.get(act.tool, 0) + bool(left)
                if left and 0 < terms.most < counts[act.tool] and not self._is_watched(act, left):
                    for each in left:
                        if each.id in world.entities:
                            world.remove(each.id)
                elif index >= KEPT_ACTS and not (terms.ever or any(k in world.entities for k in act.made)):
                    world.acts.put(key, None)

    def _is_watched(self, act: Act, left: list[Entity]) -> bool:
        world = self._world
        if any(soul.place == act.place for soul in (*world.present(), *world.absent()) if act.place):
            return True
        return any(world.gap(each, soul) <= OUT_OF_SIGHT for each in left for soul in world.present())

    def _arguments(self, brief: Brief, choice: Choice, player: Entity) -> dict[str, Any]:
        land, args = self._engine.land, dict(choice.args)
        taken, way = choice.form.act.parameters["properties"], args.pop("way", "")
        args |= {name: value for name, value in brief.given.items() if name in taken}
        for name, steps in (("spot", sites.NEAR), ("far", sites.FAR)):
            if name in taken:
                args[name] = list(sites.within_walk(land, player, steps, way))
        if isinstance(args.get("name"), str):
            args["name"] = unused(args["name"], self._lasting_names())
        if "site" in args:
            args["site"] = asdict(sites.clear_land(self._world, player, args["site"]))
        if "to" in args:
            name, site = meanings.destination(land, player, args["to"])
            args["to"] = asdict(site) | {"name": name}
        if "subject" in args:
            subject = meanings.subject(self._world, player, args["subject"])
            if "to" in args and subject.holder and subject.fixed:  # such as the boots that a player walks by
                raise Refusal(f"{subject.name} cannot be parted from its holder.")
            args["subject"] = subject.id
        return args

    def _lasting_names(self) -> set[str]:
        """Tools find things by name, and a land that bore another's name would take its place."""
        world = self._world
        places = world.places.values()
        names = [place.name for place in places] + [biome.name for place in places for biome in place.biomes]
        names += [
            e.name for e in world.entities.values() if e.place and (e.fixed or e.player or is_villager(e))
        ]
        return set(map(slug, names))

    def _note(self, since: int, act: Act, powers: dict[str, str]) -> list[str]:
        """Keep the act with its changes. Returns the entities that it changed, the new ones first."""
        world = self._world
        changes = world.changes(since)
        before = changes.get("entities", {})
        new = [key for key, old in before.items() if old is None and key in world.entities]
        made = [key for key in new if world.entities[key].holder not in new]
        place = next((key for key, old in changes.get("places", {}).items() if old is None), "")
        if before:
            kept = (*made, *powers.values())
            world.acts.put(str(world.next_number()), Act(act.time, act.tool, act.soul, act.name, kept, place))
        first = [key for key in made if world.entities[key].place != place]
        return [
            *first,
            *(world.bearer(world.entities[key]).id for key in before if key in world.entities),
            *before,
        ]
