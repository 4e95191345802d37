"""What a use is likely to ask, so that the answers can go into the sandbox with it. A crossing is dear.

A wrong hunch costs a little time, and changes nothing.
"""

from dataclasses import dataclass
from typing import Any

Call = tuple[str, list[Any], dict[str, Any]]

LOOKS = frozenset({"find", "held", "nearby", "players", "run", "tile", "time"})  # no stat bears on an answer
TRUSTED_FOR = 32  # uses: a question that is answered in advance is not heard again
MOST_USERS = 20_000


@dataclass(slots=True)
class _Hunch:
    call: Call
    left: int = 0


class Hunches:
    """By artifact, or else by tool. A question that was put alike twice running is expected again."""

    def __init__(self) -> None:
        self._hunches: dict[str, dict[str, _Hunch]] = {}

    def heard(self, asker: str, call: Call) -> None:
        if call[0] in LOOKS:
            if len(self._hunches) > MOST_USERS:
                self._hunches.clear()
            own = self._hunches.setdefault(asker, {})
            again = call[0] in own and own[call[0]].call == call
            own[call[0]] = _Hunch(call, TRUSTED_FOR * again)

    def expected(self, asker: str) -> list[Call]:
        trusted = [hunch for hunch in self._hunches.get(asker, {}).values() if hunch.left]
        for hunch in trusted:
            hunch.left -= 1
        return [hunch.call for hunch in trusted]
