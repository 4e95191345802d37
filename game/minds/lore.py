"""What souls know of artifacts: what their trials showed, or else what they were seen to do."""

from game.engine.commits import Commit
from game.engine.effects import effects_of, merged
from game.engine.records import Binding, Effect
from game.engine.world import World


class Lore:
    def __init__(self, world: World) -> None:
        self._world = world
        self._seen: dict[str, list[Effect]] = {}

    def effects(self, binding: Binding) -> list[Effect] | None:
        """None if nobody has used the like of it yet."""
        return list(binding.proof.effects) if binding.proof else self._seen.get(_kind(binding))

    def notice(self, commit: Commit) -> None:
        artifact = self._world.entities.get(commit.use.artifact) if commit.use else None
        if (
            commit.use
            and artifact
            and (binding := artifact.binding)
            and binding.slot == "bar"
            and not binding.trigger
        ):
            seen = merged(effects_of(self._world, commit, commit.use.user, commit.use.entities))
            # The greatest of each is kept: a cure that was wasted on the healthy is a cure all the same.
            by_size = sorted([*self._seen.get(_kind(binding), ()), *seen], key=lambda e: abs(e.amount))
            kinds = {(e.who, e.what, e.what == "stat" and e.name, e.amount < 0): e for e in by_size}
            self._seen[_kind(binding)] = list(kinds.values())


def _kind(binding: Binding) -> str:
    return f"{binding.tool} {binding.version} {binding.args}"
