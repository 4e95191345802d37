"""`make`: have the Game Master make a world, or finish one, with no window."""

import json
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Callable

import msgspec

from game.cli.arguments import options
from game.host.errors import HostError
from game.host.realm import Realm
from game.master.creating.exporting import check_free, export
from game.protocol.creating import Made

TICK = 0.02
GOES_ON = "The world is saved, and the making goes on when it next opens with a model"


def run(asked: Namespace) -> None:
    if asked.out:
        check_free(asked.out)
    if asked.theme is None and asked.world is None:
        raise HostError("Give --theme TEXT for a new world, or --world DIR for one that was begun.")
    with Realm(options(asked)) as realm:
        creator, started = realm.master.creator, time.monotonic()
        if not creator.book.chapters:
            raise HostError(f"The Game Master did not make the world in {realm.folder}. Name a new folder.")
        finish(realm, lambda made: print(_line(made), file=sys.stderr if asked.json else sys.stdout))
        news, file = creator.news(), asked.out and export(creator.book, asked.out)
    tools = Counter(made.how for made in news.made if made.kind == "tool")
    if asked.json:
        report = {"theme": news.theme, "world": str(realm.folder), "file": file and str(file), "tools": tools}
        print(
            json.dumps(
                report
                | {"seconds": round(time.monotonic() - started, 1), "made": msgspec.to_builtins(news.made)}
            )
        )
    else:
        counts = ", ".join(f"{count} {how}" for how, count in tools.most_common())
        print(f"{news.theme} is in {realm.folder}. Its own tools: {counts}.")
        if file:
            print(f"Its world file is {file}.")


def finish(realm: Realm, on_made: Callable[[Made], None]) -> None:
    """Raises HostError if there is no model, or it fails."""
    creator, waking, shown = realm.master.creator, realm.master.waking, 0
    while True:
        realm.master.step()
        if fresh := creator.news().made[shown:]:
            realm.save()
        for made in fresh:
            on_made(made)
            shown += 1
        if not creator.unfinished:
            return
        state = waking.state(busy=False)
        if state.state == "absent" and creator.news(has_model=False).state == "waiting":
            raise HostError(
                f"Making a world needs a model. {GOES_ON}: --world '{realm.folder}' --model builtin"
            )
        stopped = state.state in ("failing", "asleep")
        if trouble := creator.trouble or (stopped and not creator.busy and state.detail):
            raise HostError(f"{trouble} {GOES_ON}: --world '{realm.folder}'")
        time.sleep(TICK)


def _line(made: Made) -> str:
    return f"{made.kind:9}{made.name} ({made.how}): {made.detail}"
