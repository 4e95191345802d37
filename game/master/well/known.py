"""What a player knows of the world, and so can name in a wish."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from game.engine import stats
from game.engine.records import Entity, Look, Terrain
from game.engine.world import MASTER, World
from game.master.names import the, with_article
from game.master.proving import Setting

SIGHT = 10  # tiles within which a creature or a thing is met
MOST = 24  # of one kind
LONGEST = 24  # characters in a name, so that every sentence fits in a wish

_PATTERNS = {
    "water": "🌊",
    "sand": "🏖️",
    "cobble": "🪨",
    "cracks": "🧊",
    "snow": "❄️",
    "planks": "🪵",
    "bricks": "🧱",
}


@dataclass(frozen=True)
class Known:
    name: str
    spoken: str  # as it stands in a sentence
    look: Look
    artifact: str = ""


class Meetings:
    """The creatures and things that each player has come near, the latest last."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._met: dict[str, dict[str, Entity]] = {}

    def look_around(self, soul: Entity) -> None:
        met = self._met.setdefault(soul.id, {})
        for each in reversed(self._world.around(soul.place, soul.x, soul.y, SIGHT)):
            if not (each.player or each.nature or each.binding) and each.look != Look():
                met.pop(each.name, None)
                met[each.name] = each
        for name in list(met)[: -4 * MOST]:
            del met[name]

    def forget_the_gone(self) -> None:
        self._met = {soul: met for soul, met in self._met.items() if soul in self._world.entities}

    def of(self, soul: Entity, kind: str) -> list[Entity]:
        self.look_around(soul)
        return [each for each in reversed(self._met[soul.id].values()) if each.kind == kind]


def known_to(
    world: World, soul: Entity, meetings: Meetings, spoken: Mapping[str, str], qualities: Mapping[str, str]
) -> dict[str, list[Known]]:
    """By the name that stands in braces in a word."""
    setting = Setting.of(world)

    def stat(name: str) -> Known:
        said = spoken.get(name, name.replace("_", " "))
        icon = world.stats[name].icon if name in world.stats else ""
        return Known(said, said, Look(icon or qualities.get(name, "✨")))

    shown = {
        name: each
        for name, each in world.stats.items()
        if each.show in ("bar", "number") and not each.guarded and stats.is_number(soul.stats.get(name))
    }
    common = [name for name in setting.wishable_stats() if name in shown]
    own = [name for name in shown if name not in common]
    kinds = {
        "stat": map(stat, common),
        "goods": (stat(name) for name in own if shown[name].weight > 0),
        "quality": map(stat, [*(name for name in own if not shown[name].weight), *qualities]),
        "terrain": _terrains(setting),
        "creature": _creatures(world, meetings.of(soul, "soul")),
        "thing": map(_any, meetings.of(soul, "thing")),
        "landmark": _landmarks(world, soul),
    }
    held = [Known(each.name, each.name, each.look, each.id) for each in reforgeable(world, soul.id)]
    return {kind: _few(found) for kind, found in kinds.items()} | {"held": held}


def reforgeable(world: World, soul: str) -> list[Entity]:
    """The wished artifacts that a soul holds, the latest first."""
    return [each for each in reversed(world.held(soul)) if each.binding and each.binding.proof]


def _few(found: Iterable[Known]) -> list[Known]:
    by_name: dict[str, Known] = {}
    for each in found:
        if len(each.name) <= LONGEST:
            by_name.setdefault(each.name.lower(), each)
    return list(by_name.values())[:MOST]


def _terrains(setting: Setting) -> list[Known]:
    """Waters come first, being what most wishes name."""
    terrains = sorted(setting.wishable_terrains().items(), key=lambda item: item[1].pattern != "water")
    found = []
    for name, terrain in terrains:
        said = name.replace("_", " ")
        built = terrain.solid and terrain.pattern == "bricks" and not said.endswith("s")
        found.append(Known(said, f"a {said}" if built else said, _picture(terrain)))
    return found


def _picture(terrain: Terrain) -> Look:
    if terrain.scenery and terrain.density > 0.5:
        return Look(terrain.scenery[0].emoji, terrain.scenery[0].tint)
    emoji = _PATTERNS.get(terrain.pattern) or next((look.emoji for look in terrain.scenery), "🟫")
    return Look(emoji, terrain.color)


def _creatures(world: World, met: list[Entity]) -> list[Known]:
    """Each by the name of its pattern, not by its rank. The chronicle remembers them over a restart."""
    patterns = [each for each in world.held(MASTER) if each.kind == "thing" and world.held(each.id)]
    patterns.sort(key=lambda each: -len(each.name))
    kinds = [next((each for each in patterns if one.name.startswith(each.name)), one) for one in met]
    told = " ".join(line.text for line in world.chronicle.values())
    return [_any(each) for each in (*kinds, *(each for each in patterns if each.name in told))]


def _landmarks(world: World, soul: Entity) -> list[Known]:
    """The artifacts that stand or lie hidden somewhere and alone bear their name; then the neighbours."""
    artifacts = [
        each
        for each in world.entities.values()
        if each.binding and not each.binding.trigger and each.look != Look() and _lies_about(world, each)
    ]
    count = Counter(each.name for each in artifacts)
    unique = sorted((each for each in artifacts if count[each.name] == 1), key=lambda each: -each.number)
    people = [each for each in world.souls() if each.nature and each.id != soul.id and each.place]
    people.sort(key=lambda each: world.gap(soul, each))
    ways_home = [each for each in unique if each.binding and each.binding.slot == "wish"]
    return [
        *map(_the, [*ways_home, *unique[: MOST - 6]]),
        *(Known(each.name, each.name, each.look) for each in people[:5]),
    ]


def _lies_about(world: World, artifact: Entity) -> bool:
    bearer = world.bearer(artifact)
    return bool(bearer.place) and bearer.kind != "soul"


def _any(entity: Entity) -> Known:
    name = entity.name
    if the(name) == name:
        return Known(name, name, entity.look)
    plural = name.endswith("s") and not name.endswith(("ss", "us"))
    return Known(name, f"some {name.lower()}" if plural else with_article(name.lower()), entity.look)


def _the(entity: Entity) -> Known:
    return Known(entity.name, the(entity.name), entity.look)
