"""What players make of their offers. The library is told, since a sleep learns from what they keep."""

import logging
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from game.engine.commits import Commit
from game.engine.engine import Engine
from game.engine.records import Request
from game.master.well.gifts import GIFT, MATCH
from ttc_lib import ToolError, ToolManager

log = logging.getLogger(__name__)


class Verdicts:
    def __init__(self, engine: Engine, tools: ToolManager) -> None:
        self._world, self._tools = engine.world, tools
        self._turned_down: Counter[tuple[str, str]] = Counter()  # by soul and wish
        self._clerk = ThreadPoolExecutor(1, "verdicts")  # the library writes to the disk
        engine.on_commit.append(self._notice)

    def turned_down(self, request: Request) -> int:
        """How many offers for this wish its soul has not taken, so that the next forging differs."""
        return self._turned_down[request.soul, request.text]

    def close(self) -> None:
        self._clerk.shutdown()

    def _notice(self, commit: Commit) -> None:
        if not ((use := commit.use) and use.tool in (GIFT, MATCH)):
            return
        before = commit.changes["entities"]
        if not ((offer := before.get(use.artifact)) and offer.binding):
            return
        taken, prize_id = use.args.get("choice") == "take it", str(offer.binding.args.get("prize"))
        if use.tool == GIFT:
            key = use.user, offer.binding.args.get("wish") or offer.description
            self._turned_down[key] += 1
            if taken:
                del self._turned_down[key]
        prize = before.get(prize_id) or self._world.entities.get(prize_id)
        # A match that is left may be a good tool that was made for another wish.
        if prize and prize.binding and (taken or use.tool == GIFT):
            self._clerk.submit(self._record, prize.binding.tool, taken)

    def _record(self, tool: str, kept: bool) -> None:
        try:
            self._tools.record_verdict(tool, kept)
        except ToolError as error:
            log.warning("The library was not told what became of %s. %s", tool, error)
