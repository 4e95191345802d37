"""Running a world in real time, behind a server."""

import asyncio
import errno
import logging
import os
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress

from game.host import paths
from game.host.errors import HostError
from game.host.lan import network
from game.host.lan.lookout import signpost
from game.host.options import Options
from game.host.parts import PARTS
from game.host.realm import Realm
from game.host.venue import Venue
from game.protocol import DEFAULT_PORT
from game.server.door import EVERYWHERE, LOOPBACK, Door
from game.server.results import readable
from game.server.server import Server

TICK, BEAT = 0.05, 0.01  # seconds
LONGEST_STRETCH = 0.004

log = logging.getLogger(__name__)


async def host(
    options: Options,
    stop: threading.Event,
    on_ready: Callable[[int, str, str], None],
    *,
    any_port: bool = False,
) -> None:
    """Serve until `stop` is set. `on_ready` is given the port, the host token and the guests' code.

    With `any_port`, another port is taken if the usual one cannot be had.
    """
    if options.lan and network.is_forbidden():
        raise HostError(network.FORBIDDEN)
    async with AsyncExitStack() as cleanup:
        realm = cleanup.enter_context(Realm(options))
        server = Server(realm.engine, readable(realm.folder.resolve().name)[:60])
        venue = Venue(realm, server, options, cleanup, [server.drop_laggards])
        for attach in PARTS:
            attach(venue)
        cleanup.push_async_callback(server.close)
        await _listen(server.door, options, any_port)
        with suppress(OSError):  # the world is then only missing from this machine's list
            paths.write_private(signpost(server.door.port), "")
            cleanup.callback(signpost(server.door.port).unlink, missing_ok=True)
        log.info("Hosting the world in %s.", realm.folder)
        on_ready(server.door.port, server.gate.host_token, server.gate.code)
        while not stop.is_set():
            await _tick(venue)


async def _tick(venue: Venue) -> None:
    """Between its pieces of work, and while it waits for its end, players are heard."""
    server, end, spent = venue.server, time.perf_counter() + TICK, 0.0
    pieces = deque(venue.each_tick)
    while pieces or time.perf_counter() < end:
        began = time.perf_counter()
        server.keep_time()
        for work in venue.each_beat:
            work()
        while pieces:
            pieces.popleft()()
            if time.perf_counter() - began > LONGEST_STRETCH:
                break
        server.flush()
        spent += (took := time.perf_counter() - began)
        rest = 0 if server.pulse.behind else (BEAT if server.guests else TICK / 2) - took
        await asyncio.sleep(0 if pieces else max(0.001, rest))
    server.pulse.ticks.append(spent)


async def _listen(door: Door, options: Options, any_port: bool) -> None:
    address = EVERYWHERE if options.lan else LOOPBACK
    port = DEFAULT_PORT if options.port is None else options.port
    try:
        await door.open(address, port)
    except OSError as error:
        # Whatever the error: Windows reserves whole ranges of ports, and answers for them with another.
        if not (any_port and options.port is None):
            busy = error.errno == errno.EADDRINUSE
            why = "another program is using it" if busy else os.strerror(error.errno or 0)
            raise HostError(f"Port {port} cannot be used ({why}). Choose another with --port.") from None
        await door.open(address, 0)
