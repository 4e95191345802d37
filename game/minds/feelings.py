"""People notice who helps and who harms them, with whatever artifact, even one that records nothing."""

from game.engine import memories, stats
from game.engine.commits import Commit
from game.engine.records import Memory
from game.engine.world import World

NOTICED = 4.0  # a change of stats, by their weights
GRAVE = 60.0  # one that could not matter more
SAME_DEED = 60.0  # seconds within which more of the same is not remembered again


class Feelings:
    def __init__(self, world: World) -> None:
        self._world = world
        self.unsaved: list[tuple[str, str, str, float]] = []

    def notice(self, commit: Commit) -> None:
        """What has world reach belongs to the world, and records its own deeds."""
        world = self._world
        artifact = world.entities.get(commit.use.artifact) if commit.use else None
        if not commit.cause or (artifact and artifact.binding and artifact.binding.reach == "world"):
            return
        for old, new in commit.entities:
            if old and new and new.nature and new.id != commit.cause and old.stats is not new.stats:
                changes = stats.differences(old.stats, new.stats).items()
                felt = sum(world.stats[n].weight * by for n, by in changes if not world.stats[n].guarded)
                if abs(felt) >= NOTICED and (artifact or felt < 0):
                    self.unsaved.append((commit.cause, new.id, artifact.name if artifact else "", felt))

    def store(self) -> None:
        world = self._world
        for doer_id, other_id, means, felt in self.unsaved:
            doer, other = world.entities.get(doer_id), world.entities.get(other_id)
            if not (doer and other and doer.kind == "soul"):
                continue
            kind, share = "helped" if felt > 0 else "hurt", min(1.0, abs(felt) / GRAVE)
            regard = 0.05 + share / 4 if felt > 0 else -0.15 - share / 2
            recent = (m for m in world.memories.get(other_id, ()) if world.clock.time - m.time < SAME_DEED)
            if any((m.kind, m.about, m.to) == (kind, doer_id, other_id) for m in recent):
                memories.sway(world, other_id, doer_id, regard / 2)
                continue
            text = f"{doer.name} {kind} {other.name}" + (f" with the {means}." if means else ".")
            judged = round(0.3 + abs(regard), 2), doer_id, other_id, regard
            memories.witness(world, Memory(world.next_number(), world.clock.now, kind, text, *judged))
        self.unsaved.clear()
