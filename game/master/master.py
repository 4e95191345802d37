"""The Game Master. Its methods are called on the world's thread, and none of them waits for a model."""

from collections.abc import Callable
from concurrent.futures import Future
from pathlib import Path

from game.engine.engine import Engine
from game.master.care.waking import Waking
from game.master.creating.creator import Creator
from game.master.director.director import Director
from game.master.herald import Herald
from game.master.voices.voices import STAGES, Voices
from game.master.well.pleas import Pleas
from game.master.well.wishes import Wishes
from game.master.well.words import spoken
from ttc_lib import ToolManager


class Master:
    def __init__(
        self, engine: Engine, tools: ToolManager, assets: Path, save: Callable[[], Future[None]]
    ) -> None:
        engine.spoken = spoken(assets / "words.toml")
        self.herald = Herald()
        self.waking = Waking(tools)
        self.wishes = Wishes(engine, tools, assets, save, self.waking, self.herald)
        self.creator = Creator(engine, tools, assets, self.herald)
        self.director = Director(engine, tools, assets, self.herald)
        self.voices = Voices(engine, assets / "prompts", self.herald)
        self._pleas, self._tools = Pleas(engine, self.wishes), tools

    def step(self) -> None:
        """In order: players' wishes, the making of the world, the director, talk, villagers' wishes."""
        self.creator.step(self.waking.model)
        model = None if self.creator.unfinished else self.waking.model
        taken = self.wishes.busy or self.director.busy
        self._pleas.step(has_model=model is not None, model_free=not (taken or self.voices.busy))
        self.wishes.step(warms=not self.creator.unfinished)
        self.director.step(model, wished=self.wishes.pressing)
        taken = self.wishes.busy or self.director.busy
        self.voices.step(model if model and not taken and STAGES in self._tools else None)
        self.herald.tell("master", self.waking.state(busy=taken or self.creator.busy))

    def close(self) -> None:
        self.voices.close()
        self.director.close()
        self.creator.close()
        self.wishes.close()
        self.waking.close()
