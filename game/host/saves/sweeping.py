"""Finding the wished tools that nothing needs any more, so that a world that runs for months stays small."""

import re
from collections.abc import Container, Iterable

import msgspec

from game.host.realm import Realm
from game.master.forge.forge import TAGS
from ttc_lib import ToolManager

Mentions = dict[str, set[str]]
"""By tool, the words that its sources quote."""

# Tools that players took. Each sleep starts from the first weights, so it needs them again.
LESSONS_KEPT = 200
_QUOTED = re.compile(r"""["'](\w+)(?=["'])""")


def may_sweep(realm: Realm) -> bool:
    """Not while a wish waits, whose answer could be any tool."""
    return not (
        realm.master.wishes.busy or any(each.kind == "wish" for each in realm.world.requests.values())
    )


class Sweep:
    """The search for those of some tools that nothing names. A worker reads the library, which may be large.

    The `keep` latest are spared, and so are those that a sleep would learn.
    """

    def __init__(self, realm: Realm, among: Container[str], keep: int) -> None:
        self._realm, self._revision = realm, realm.tools.revision
        self._survey = realm.keeper.in_turn(lambda: _survey(realm.tools, among, keep))

    @property
    def ready(self) -> bool:
        return self._survey.done()

    def unneeded(self) -> list[str] | None:
        """As the world is now; None if a tool was stored meanwhile. Until it is `ready`, this waits."""
        spare, world = self._survey.result(), self._realm.world
        if self._realm.tools.revision != self._revision:
            return None
        # A tool may be named in a binding, its arguments, a stat or a timer: any mention counts.
        records = [*world.entities.values(), *world.timers.values()] if spare else []
        return list(_without(spare, _QUOTED.findall(msgspec.json.encode(records).decode())))


def _survey(tools: ToolManager, among: Container[str], keep: int) -> Mentions:
    """The tools that only the world could still need, the oldest first."""
    spare = [name for name in tools.made_at() if name in among]
    if not (spare := spare[: max(0, len(spare) - keep)]):
        return {}
    kept = {each.tool.name for each in tools.worth_learning(TAGS) if each.origin == "kept"}
    lessons = [name for name in spare if name in kept][-LESSONS_KEPT:]
    mentions = {
        tool.name: {
            name
            for each in (tools.versions(tool.name) if tool.version > 1 else [tool])
            for name in _QUOTED.findall(each.source)
        }
        for tool in tools.list_tools()
    }
    left = _without(mentions, [*lessons, *mentions.keys() - spare])
    return {name: left[name] for name in spare if name in left}


def _without(mentions: Mentions, needed: Iterable[str]) -> Mentions:
    """The tools that are left when these are taken out, with all that they name in turn."""
    left, due = dict(mentions), list(set(needed))
    while due:
        due += left.pop(due.pop(), ())
    return left
