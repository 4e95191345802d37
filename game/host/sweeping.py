"""Finding the wished tools that nothing needs any more, so that a world that runs for months stays small."""

import re
from concurrent.futures import Future

import msgspec

from game.host.realm import Realm
from game.master.forge import TAGS

KEPT = 50


def sweep_tools(realm: Realm, keep: int = KEPT) -> Future[None] | None:
    """Delete all but the `keep` latest of them. It reads the whole world, so call it at a quiet moment.

    While a wish waits, whose answer could be any tool, it does nothing and returns None.
    """
    if realm.master.wishes.busy or any(request.kind == "wish" for request in realm.world.requests.values()):
        return None
    tools, world = realm.tools, realm.world
    sources = {name: " ".join(each.source for each in tools.versions(name)) for name in tools.made_at()}
    wished = {tool.name for tool in tools.list_tools(TAGS)}
    spare = [name for name in sources if name in wished]
    spare = spare[: max(0, len(spare) - keep)]
    # A tool may be named in a binding, its arguments, a stat or another tool's source: any mention counts.
    mentions = msgspec.json.encode([list(world.entities.values()), list(world.timers.values())]).decode()
    mentions += " ".join(source for name, source in sources.items() if name not in spare)
    while needed := set(spare).intersection(re.findall(r"""["'](\w+)(?=["'])""", mentions)):
        spare = [name for name in spare if name not in needed]
        mentions = " ".join(sources[name] for name in needed)
    return realm.keeper.forget_tools(spare)
