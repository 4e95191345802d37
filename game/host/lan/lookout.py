"""Looking for worlds, on this machine and on its network, for as long as anyone is asking."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv4Address
from pathlib import Path

from msgspec.structs import replace

from game.client.launcher import LaunchError
from game.host import paths
from game.host.lan import network
from game.host.lan.greeting import greet
from game.protocol.friends import Nearby

LOOK_EVERY = 1.0  # seconds
LOOKS_A_ROUND = 8  # each round asks the network afresh, since the network itself may have changed
PATIENCE = 6.0  # after the last question
MOST_WORLDS = 24

log = logging.getLogger(__name__)


def signpost(port: int | str) -> Path:
    """A file that is there while this user hosts a world on that port."""
    return paths.state(f"hosting-{port}")


def hosted_here() -> list[Nearby]:
    """Where the signposts point. One that a killed program left behind points at nothing."""
    ports = [each.name.rpartition("-")[2] for each in signpost("*").parent.glob(signpost("*").name)]
    return [Nearby("", f"127.0.0.1:{port}", here=True) for port in ports if port.isdecimal()]


class Lookout:
    def __init__(self) -> None:
        self.heard_of: set[str] = set()
        """Every address that was announced. Anyone can announce anything, so these earn less trust."""
        self._seen: list[Nearby] = []
        self._asked = 0.0
        self._thread: threading.Thread | None = None

    def nearby(self) -> list[Nearby]:
        """What has been seen so far. It never waits, so ask again."""
        self._asked = time.monotonic()
        if not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._look, daemon=True)
            self._thread.start()
        return self._seen

    def _look(self) -> None:
        while time.monotonic() - self._asked < PATIENCE:
            with _browsing() as announced, ThreadPoolExecutor(8) as askers:
                for _ in range(LOOKS_A_ROUND):
                    time.sleep(LOOK_EVERY / 2)  # for answers to come in
                    here = hosted_here()
                    ports = [world.address.rpartition(":")[2] for world in here]
                    own = {f"{address.ip}:{port}" for address in network.own_addresses() for port in ports}
                    others = [world for world in announced() if world.address not in own]
                    self.heard_of.update(world.address for world in others)
                    seen = [world for world in askers.map(_asked, here + others) if world.name]
                    self._seen = sorted(seen, key=lambda world: (not world.here, world.name, world.address))
                    time.sleep(LOOK_EVERY / 2)
        self._seen = []


def _asked(world: Nearby) -> Nearby:
    try:
        hello = greet(f"http://{world.address}", seconds=1).hello
    except LaunchError:
        return world
    name = hello.name or world.name
    return replace(world, name=name, players=hello.players, version=hello.version, host=hello.host)


@contextmanager
def _browsing() -> Iterator[Callable[[], list[Nearby]]]:
    if network.is_forbidden():
        yield list
        return
    from zeroconf import BadTypeInNameException, IPVersion, ServiceBrowser, ServiceInfo, Zeroconf

    heard: dict[str, None] = {}

    def announced() -> list[Nearby]:
        worlds = {}
        for name in list(heard)[:MOST_WORLDS]:
            with suppress(BadTypeInNameException):
                info = ServiceInfo(network.SERVICE, name)
                if info.request(zeroconf, 200) and (
                    ip := _reachable(info.parsed_addresses(IPVersion.V4Only))
                ):
                    title = info.decoded_properties.get("name") or "A world"
                    worlds[ip, info.port] = Nearby(title, f"{ip}:{info.port}")
        return list(worlds.values())

    with ExitStack() as parts:
        try:
            zeroconf = parts.enter_context(Zeroconf(ip_version=IPVersion.V4Only))
            parts.enter_context(
                ServiceBrowser(zeroconf, network.SERVICE, [lambda name, **_: heard.setdefault(name)])
            )
        except (OSError, RuntimeError) as error:
            log.info("The network cannot be searched for worlds: %s", error)
        yield announced


def _reachable(addresses: list[str]) -> IPv4Address | None:
    """One on a network that this machine shares, or else any private one. Never this machine's loopback."""
    offered = [ip for ip in map(IPv4Address, addresses) if not (ip.is_loopback or ip.is_unspecified)]
    own = network.own_addresses()
    # Two machines that both run Docker have the same address on networks that never meet.
    offered.sort(key=lambda ip: any(ip == address.ip for address in own))
    shared = [ip for ip in offered if any(ip in address.network for address in own)]
    return next(iter(shared + [ip for ip in offered if ip.is_private and not ip.is_link_local]), None)
