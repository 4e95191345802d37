"""The exam: a model forges a wish as for a player, and the trials say whether that is the rule meant."""

import logging
import threading
from contextlib import ExitStack, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from game.master.forge.forge import Forge, Order
from game.master.forge.judge import Candidate, tried
from game.master.forge.workshop import Workshop
from game.master.proving import Setting
from game.master.schooling.phrasebook import Worded
from game.master.toolbox import GAME_API
from ttc_lib import Model, ToolError, ToolManager
from ttc_lib.errors import is_the_answers_fault
from ttc_lib.store import NotStored

log = logging.getLogger(__name__)


class Examiner:
    """It has a library of its own, with the world's powers, so that nothing that it makes is kept."""

    def __init__(self, tools: ToolManager, assets: Path, setting: Setting) -> None:
        self._setting, self._parts = setting, ExitStack()
        folder = self._parts.enter_context(TemporaryDirectory(prefix="wishforge-exam-"))
        self._tools = self._parts.enter_context(ToolManager(folder, api=GAME_API))
        for tool in tools.offerable(tool.name for tool in tools.list_tools(["powers"])):
            self._tools.add_tool(tool.source, name=tool.name)
        self.shop = Workshop(self._tools, assets)
        self._parts.callback(self.shop.ground.close)
        self._forge = self._parts.enter_context(closing(Forge(self._tools, assets)))

    def close(self) -> None:
        self._parts.close()

    def rule_of(self, worded: Worded) -> Candidate:
        """The tool that a lesson's code comes to. Raises ToolError if it does not pass its trials."""
        when = self.shop.triggers.when(worded.works)
        source = self.shop.drafter("lesson", worded.wish, self._setting, when).source(worded.code)
        return tried(self._tools.vet(source), self.shop.ground, self._setting)

    def passes(self, worded: Worded, model: Model, cancel: threading.Event) -> bool:
        self._tools.model = model
        try:
            forged = self._forge.grant(Order(worded.wish, self._setting, cancel))
            made, meant = tried(forged.tool, self.shop.ground, self._setting), self.rule_of(worded)
        except ToolError as error:
            if isinstance(error, NotStored) or not is_the_answers_fault(error):
                raise
            return False
        except Exception:  # as at the well, where that wish is refused and the next one is heard
            log.exception("The forge broke down in the exam.")
            return False
        when = self.shop.triggers.when(worded.works)
        if made.deeds != meant.deeds or (forged.when and forged.when.trigger) != (when and when.trigger):
            return False
        return not worded.exact or _stats_left(made) == _stats_left(meant)


def _stats_left(candidate: Candidate) -> list[object]:
    """Where a soul ends up is seldom said in numbers, so it is left to the deeds."""
    souls = (soul for trial in candidate.trials for soul in trial.moments["later"].values())
    return [{stat: value for stat, value in soul.items() if stat not in ("x", "y")} for soul in souls]
