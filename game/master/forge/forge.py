"""From the words of a wish to a tool that has passed its trials. It runs off the world's thread."""

import itertools
import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from game.engine.records import Proof
from game.master.forge import appraisal, matching
from game.master.forge.commission import TAGS, Commission
from game.master.forge.judge import Candidate, tried
from game.master.forge.mending import HELD_SECONDS
from game.master.forge.tailoring import Tailor
from game.master.forge.triggers import When
from game.master.forge.workshop import PRIORITY, Order, Workshop
from game.master.proving import Setting, Trial
from ttc_lib import Tool, ToolError, ToolManager

__all__ = ["PRIORITY", "TAGS", "Forge", "Forged", "Order"]

MATCHES = 3


@dataclass(frozen=True)
class Forged:
    tool: Tool
    name: str
    emoji: str
    proof: Proof
    power: float
    trial: Trial
    when: When | None = None  # if given, the artifact is a law that its player holds
    lasts: float = 0.0  # seconds until the longest of its boosts ends


class Forge:
    def __init__(self, tools: ToolManager, assets: Path) -> None:
        self._shop, self._tailor = Workshop(tools, assets), Tailor(tools, assets)

    def close(self) -> None:
        self._shop.ground.close()

    def warm_up(self, setting: Setting, cancel: threading.Event) -> None:
        """Load the embedder, and have a local model read the long prompts that never change."""
        Commission(self._shop, Order("a wand", setting, cancel, priority=0)).interview.rehearse()

    def grant(self, order: Order) -> Forged:
        """Raises ToolError, with a reason for the player, if the wish cannot be granted."""
        commission = Commission(self._shop, order)
        chosen, when = commission.fulfil()
        return _appraised(chosen, chosen.tool.how, *commission.interview.naming, order.setting, when)

    def matches(self, wish: str, setting: Setting) -> list[Forged]:
        """What the library has that comes nearest to a wish, with no model. It may have nothing near."""
        return list(itertools.islice(self._matches(wish, setting), MATCHES))

    def _matches(self, wish: str, setting: Setting) -> Iterator[Forged]:
        shop, seen = self._shop, set()
        nearest = matching.nearest_tools(shop.tools, shop.texts, shop.likeness, wish)
        for near, wording in itertools.chain(self._tailor.cued(wish, setting), nearest):
            with suppress(ToolError):
                look = shop.texts.looks.get(near.name, "✨")
                tool, name, emoji = self._tailor.fit(near, wording, look, wish, setting)
                candidate = tried(tool, shop.ground, setting)
                if candidate.outcome in seen:
                    continue
                seen.add(candidate.outcome)
                if not tool.version:
                    stored = shop.tools.add_tool(tool.source, tool.description, how="reused")
                    candidate = replace(candidate, tool=stored)
                yield _appraised(candidate, "reused", name, emoji, setting)


def _appraised(
    chosen: Candidate, how: str, name: str, emoji: str, setting: Setting, when: When | None = None
) -> Forged:
    effects = appraisal.greatest(chosen.trials)
    proof, power = appraisal.proof(how, effects, setting), appraisal.power(effects, setting)
    lasts = max(trial.lasts for trial in chosen.trials)
    if when and when.while_held:
        when = replace(when, seconds=lasts or HELD_SECONDS)
    return Forged(chosen.tool, name, emoji, proof, power, chosen.trials[0], when, lasts)
