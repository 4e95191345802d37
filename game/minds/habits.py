"""What players use, and when. It draws other souls to the same tools in the same situations."""

from game.engine import stats
from game.engine.commits import Commit
from game.engine.records import Entity
from game.engine.world import Habits, World
from game.minds.worth import is_wild

LEARNS = 0.1  # the weight of the latest use
FORGOTTEN = 0.01  # a share below this
UNSEEN = 0.25  # what is left of a habit in a circumstance in which no player has been seen
SITUATIONS = 24
DANGER = 6  # tiles
EVERYONE = ""


def situation(world: World, soul: Entity, near: list[Entity]) -> tuple[str, ...]:
    """The sky, whether a wild soul is close, and the first of its bars that is below half."""
    bars = ((name, stat) for name, stat in world.stats.items() if stat.show == "bar" and stat.weight > 0)
    low = (n for n, stat in bars if stats.number(soul, n) < stats.bound(stat.high, soul.stats, 0) / 2)
    danger = any(is_wild(other) and world.gap(soul, other) <= DANGER for other in near)
    return f"sky {world.places[soul.place].icon}", "danger" if danger else "calm", f"low {next(low, 'none')}"


def strength(habits: Habits, circumstances: tuple[str, ...], tool: str) -> float:
    """From 0 to 1: the tool's share of uses, in the circumstance that speaks least for it."""
    shares = [habits[each].get(tool, 0.0) for each in circumstances if each in habits]
    return min(shares, default=0.0) * (1 if len(shares) == len(circumstances) else UNSEEN)


class Watcher:
    def __init__(self, world: World) -> None:
        self._world = world
        self.unsaved: list[tuple[str, tuple[str, ...], str]] = []

    def notice(self, commit: Commit) -> None:
        world, use = self._world, commit.use
        user = use and (commit.changes.get("entities", {}).get(use.user) or world.entities.get(use.user))
        if not (use and user and user.player and user.place) or user.away:
            return
        artifact = world.entities.get(use.artifact)
        if artifact and artifact.binding and artifact.binding.slot == "bar" and not artifact.binding.trigger:
            slain = [old for old, new in commit.entities if old and not new]
            near = [*world.around(user.place, user.x, user.y, DANGER), *slain]
            self.unsaved.append((user.id, situation(world, user, near), use.tool))

    def store(self) -> None:
        for player, circumstances, tool in self.unsaved:
            for whose in (player, EVERYONE):
                habits = dict(self._world.habits.get(whose, {}))
                for each in circumstances:
                    faded = {
                        name: round(share * (1 - LEARNS), 4) for name, share in habits.pop(each, {}).items()
                    }
                    faded[tool] = faded.get(tool, 0.0) + LEARNS
                    habits[each] = {name: share for name, share in faded.items() if share >= FORGOTTEN}
                self._world.habits.put(whose, dict(list(habits.items())[-SITUATIONS:]))
        self.unsaved.clear()
