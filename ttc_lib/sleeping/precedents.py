"""Which of a library's tools a model should learn from, and how much."""

from collections.abc import Sequence
from dataclasses import dataclass

from ttc_lib.store import Usage
from ttc_lib.tool import Tool

MUCH_USED = 5  # calls that worked
FAILING = 0.5  # of its calls


@dataclass(frozen=True)
class Precedent:
    """A tool worth learning. `origin` is the best reason: "kept", "repair", "used" or "passed"."""

    tool: Tool
    requests: list[str]
    """Its description, and then the requests that it has served."""
    weight: int
    origin: str


def precedent(tool: Tool, served: Sequence[str], usage: Usage, verdict: int) -> Precedent | None:
    """`verdict` is how many more users kept this version than refused it."""
    repaired, kept = tool.version > 1, verdict > 0
    # The counts are of all versions together, so they cannot condemn a repair.
    failing = usage.failures > FAILING * usage.calls and not repaired
    if verdict < 0 or failing or tool.checked_by == "vetting":
        return None
    reasons = {"kept": kept, "repair": repaired, "used": usage.calls - usage.failures >= MUCH_USED}
    origin = next((reason for reason, holds in reasons.items() if holds), "passed")
    requests = list(dict.fromkeys(filter(None, [tool.description, *served])))
    return Precedent(tool, requests, 1 + sum(reasons.values()), origin)
