"""Running a world in real time, behind a server."""

import asyncio
import errno
import os
import threading
import time
from collections.abc import Callable
from contextlib import AsyncExitStack
from typing import Any

from game.engine.errors import Refusal
from game.engine.saves import SaveError
from game.host import models, paths
from game.host.options import Options
from game.host.parts import PARTS
from game.host.realm import Realm
from game.host.venue import Venue
from game.master.words import offered_words
from game.master.world_file import WorldFileError
from game.protocol import DEFAULT_PORT
from game.server.server import Server
from game.server.topics import Command
from ttc_lib import ModelError, ToolError

TICK = 0.05
SAVE_EVERY = 1.0


class HostError(Exception):
    """The message is for the one who is hosting."""


EXPECTED = HostError, SaveError, ToolError, WorldFileError
"""The errors whose messages say all that their reader needs."""


async def host(
    options: Options,
    stop: threading.Event,
    on_ready: Callable[[int, str, str], None],
    *,
    any_port: bool = False,
) -> None:
    """Serve until `stop` is set. `on_ready` is given the port, the host token and the guests' code.

    With `any_port`, another port is taken if the usual one is busy.
    """
    async with AsyncExitStack() as cleanup:
        realm = cleanup.enter_context(Realm(options))
        server = Server(realm.engine)
        venue = Venue(realm, server, options, cleanup)
        venue.commands.update(_commands(realm))
        for attach in PARTS:
            attach(venue)
        cleanup.push_async_callback(server.close)
        on_ready(await _listen(server, options, any_port), server.gate.host_token, server.gate.code)
        saved = time.monotonic()
        while not stop.is_set():
            server.keep_time()
            for work in venue.each_tick:
                work()
            server.flush()
            if time.monotonic() - saved >= SAVE_EVERY:
                saved = time.monotonic()
                realm.save()
            await asyncio.sleep(TICK - time.monotonic() % TICK)


async def _listen(server: Server, options: Options, any_port: bool) -> int:
    address = "0.0.0.0" if options.lan else "127.0.0.1"
    port = DEFAULT_PORT if options.port is None else options.port
    try:
        return await server.listen(address, port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE and any_port and options.port is None:
            return await server.listen(address, 0)
        why = os.strerror(error.errno or 0)
        raise HostError(f"Port {port} cannot be used ({why}). Choose another with --port.") from None


def _commands(realm: Realm) -> dict[str, Command]:
    def wake(soul: str, args: dict[str, Any]) -> None:
        try:
            realm.master.waking.wake(spec := str(args.get("model")))
        except ModelError as error:
            raise Refusal(str(error)) from None
        models.remember(spec)

    return {
        "words": Command(lambda soul, args: offered_words(realm.world, paths.ASSETS / "words.toml")),
        "cancelWish": Command(lambda soul, args: realm.master.wishes.cancel(soul)),
        "models": Command(lambda soul, args: models.CHOICES, host_only=True),
        "wake": Command(wake, host_only=True),
    }
