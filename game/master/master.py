"""The Game Master. Its methods are called on the world's thread, and none of them waits for a model."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from game.engine.engine import Engine
from game.master.genesis import add_ready_made, find_sources
from game.master.herald import Herald
from game.master.pleas import Pleas
from game.master.voices import STAGES, Voices
from game.master.waking import Waking
from game.master.wishes import Wishes
from ttc_lib import ToolManager

OWN_TOOLS = ("forge_artifact", "open_gift", "hand_over", "refund_wish")


class Master:
    def __init__(
        self, engine: Engine, tools: ToolManager, assets: Path, save: Callable[[], Future[None]]
    ) -> None:
        self.herald = Herald()
        self.waking = Waking(tools)
        self.wishes = Wishes(engine, tools, assets, save, self.waking, self.herald)
        self.voices = Voices(engine, assets / "prompts", self.herald)
        self._pleas, self._tools = Pleas(engine, self.wishes), tools
        sources = find_sources([assets / "tools"])
        for name in OWN_TOOLS:
            if name not in tools:
                add_ready_made(tools, sources[name])

    def step(self) -> None:
        """Players' wishes come first, then talk, then villagers' wishes."""
        model = None if self.waking.loading else self._tools.model
        self._pleas.step(has_model=model is not None, model_free=not (self.voices.busy or self.wishes.busy))
        self.wishes.step()
        self.voices.step(model if model and not self.wishes.busy and STAGES in self._tools else None)
        self.herald.tell("master", self.waking.state(busy=self.wishes.busy))

    def close(self) -> None:
        self.voices.close()
        self.wishes.close()
        self.waking.close()
