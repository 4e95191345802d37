"""Finding the wished tools that nothing needs any more, so that a world that runs for months stays small."""

import re
from collections.abc import Container

import msgspec

from game.host.realm import Realm
from game.master.forge.forge import TAGS

LESSONS_KEPT = (
    200  # tools that players took. Each sleep starts from the first weights, so it needs them again
)


def may_sweep(realm: Realm) -> bool:
    """Not while a wish waits, whose answer could be any tool."""
    return not (
        realm.master.wishes.busy or any(each.kind == "wish" for each in realm.world.requests.values())
    )


def unneeded(realm: Realm, among: Container[str], keep: int) -> list[str]:
    """Those of these tools that nothing names, but for the `keep` latest and those that a sleep would learn.

    It may read the whole world.
    """
    tools, world, names = realm.tools, realm.world, realm.tools.made_at()
    spare = [name for name in names if name in among]
    if not (spare := spare[: max(0, len(spare) - keep)]):
        return []
    kept = {each.tool.name for each in tools.worth_learning(TAGS) if each.origin == "kept"}
    lessons = set([name for name in spare if name in kept][-LESSONS_KEPT:])
    spare = [name for name in spare if name not in lessons]
    sources = {
        tool.name: " ".join(
            each.source for each in (tools.versions(tool.name) if tool.version > 1 else [tool])
        )
        for tool in tools.list_tools()
    }
    # A tool may be named in a binding, its arguments, a stat or another tool's source: any mention counts.
    mentions = msgspec.json.encode([list(world.entities.values()), list(world.timers.values())]).decode()
    mentions += " ".join(sources[name] for name in sources.keys() - spare)
    while needed := set(spare).intersection(re.findall(r"""["'](\w+)(?=["'])""", mentions)):
        spare = [name for name in spare if name not in needed]
        mentions = " ".join(sources[name] for name in needed)
    return spare
