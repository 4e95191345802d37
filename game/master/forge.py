"""From the words of a wish to a tool that has passed its trials. It runs off the world's thread."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from game.engine.effects import merged
from game.engine.records import Effect, Proof
from game.master import writing
from game.master.claims import Claims, ask_claims
from game.master.proving import SCENES, ProvingGround, Setting, Trial
from ttc_lib import Tool, ToolError, ToolManager

ATTEMPTS = 4
HEADROOM = 2  # a later use may change a stat by this many times what the trials showed
CROWD_COUNTS = 3  # an effect on everyone nearby is priced as so many
WORLD_WORTH = {"moves": 4.0, "tile": 1.0, "spawns": 8.0, "removes": 40.0}


@dataclass(frozen=True)
class Forged:
    tool: Tool
    name: str
    emoji: str
    proof: Proof
    power: float
    trial: Trial


class Forge:
    def __init__(self, tools: ToolManager, prompts: Path) -> None:
        self._tools, self._prompts = tools, prompts
        self._ground = ProvingGround(tools)

    def close(self) -> None:
        self._ground.close()

    def grant(
        self, wish: str, setting: Setting, on_event: Callable[[str, str], None], cancel: threading.Event
    ) -> Forged:
        """Raises ToolError, with a reason for the player, if the wish cannot be granted."""
        tools = self._tools
        if tools.model is None:
            raise ToolError("The Game Master is not awake, so nobody can forge this.")
        claims = ask_claims(tools.model, wish, setting, self._prompts, cancel)
        trials: list[Trial] = []

        def try_out(tool: Tool) -> None:
            trials[:] = [self._ground.run(tool, setting, scene) for scene in SCENES]
            _judge(trials, claims)

        name = writing.free_name(tools, claims.name)
        prompts = writing.Prompts(tools, self._prompts, wish, name, setting, on_event)
        tool = tools.create_tool(
            name,
            wish,
            trial=try_out,
            prompt=prompts,
            reuse=False,
            attempts=ATTEMPTS,
            tags=["wished"],
            on_event=on_event,
            cancel=cancel,
        )
        effects = _greatest(trials)
        return Forged(
            tool, claims.name, claims.emoji, _proof(tool, effects), _power(effects, setting), trials[0]
        )


def _judge(trials: list[Trial], claims: Claims) -> None:
    for trial in trials:
        if trial.outcome.failed:
            raise ToolError(f"It failed in {trial.scene.name}: {trial.outcome.message}")
    claims.check([effect for trial in trials for effect in trial.effects])


def _greatest(trials: list[Trial]) -> list[Effect]:
    kinds = {
        (e.who, e.what, e.name, e.timing, e.amount < 0): e
        for e in sorted((e for trial in trials for e in merged(trial.effects)), key=lambda e: abs(e.amount))
    }
    return sorted(kinds.values(), key=lambda effect: (effect.what == "shows", effect.who, effect.name))


def _proof(tool: Tool, effects: list[Effect]) -> Proof:
    caps: dict[str, float] = {}
    for effect in effects:
        if effect.what == "stat":
            caps[effect.name] = max(caps.get(effect.name, 0), HEADROOM * abs(effect.amount))
    return Proof(tool.how, tuple(effects), caps)


def _power(effects: list[Effect], setting: Setting) -> float:
    """How much one use changes, in the weights that souls give to stats."""
    power = 0.0
    for effect in effects:
        stat = setting.stats.get(effect.name) if effect.what == "stat" else None
        each = abs(stat.weight) if stat else WORLD_WORTH.get(effect.what, 0)
        power += each * max(1, abs(effect.amount)) * (CROWD_COUNTS if effect.who == "others" else 1)
    return round(power, 1)
