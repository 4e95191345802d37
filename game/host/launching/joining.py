"""Joining worlds that are hosted elsewhere, each as the soul that was last played in it.

A seat is a file that holds one token. It belongs to whichever world can prove that it knows that token,
at whatever address, and the token is sent to no other. One window at a time sits in it.
"""

import time
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from filelock import BaseFileLock, FileLock, Timeout

from game.client.launcher import LaunchError, Ticket
from game.host import paths
from game.host.lan.greeting import Greeted, greet, url_of
from game.host.lan.lookout import Lookout, hosted_here
from game.protocol import VERSION, other_version
from game.protocol.friends import MOST_MARKS, Nearby

FIRST_ANSWER_SECONDS = 6


def host_token_file(port: int | None) -> Path:
    """Written by `serve`, for its owner alone."""
    return paths.state(f"host-token-{port}")


@dataclass
class _Stay:
    seat: Path
    token: str
    host: bool
    world: str

    def remember(self, token: str) -> None:
        if not self.host and token != self.token:
            self.token = token
            paths.write_private(self.seat, token)


class Seats:
    def __init__(self) -> None:
        self._lookout = Lookout()
        self._taken: BaseFileLock | None = None
        self._new: Path | None = None  # the seat that is made if a world gives a token

    def nearby(self) -> list[Nearby]:
        return self._lookout.nearby()

    def join(self, address: str, *, kiosk: bool = False) -> Ticket:
        """Blocks. The first window to join what its user is serving on this machine is the host.

        A kiosk has seats of its own, and is never the host.
        """
        self.leave()
        url, folder = url_of(address), paths.state("kiosk-seats" if kiosk else "seats")
        folder.mkdir(parents=True, exist_ok=True)
        hosts, new = host_token_file(urlsplit(url).port), folder / f"seat-{time.time_ns()}"
        self._new = new
        seats = sorted(seat for seat in folder.iterdir() if seat.suffix != ".lock")[1 - MOST_MARKS :]
        # The host's comes after those named for an address: their souls were played here before it was.
        order = sorted(seats if kiosk else [hosts, *seats], key=lambda seat: not seat.name.startswith("http"))
        tokens = {seat: token for seat in order if (token := _token_in(seat))}
        greeted = self._greet(url, list(tokens.values()), FIRST_ANSWER_SECONDS)
        if greeted.hello.version != VERSION:
            raise LaunchError(other_version(greeted.hello.version))
        known = [seat for seat, token in tokens.items() if token in greeted.known]
        seat = next(seat for seat in (*known, new) if self._sit(folder / f"{seat.name}.lock"))
        stay = _Stay(seat, tokens.get(seat, ""), seat == hosts, greeted.hello.name)
        return Ticket(url, stay.token, stay.remember, renew=partial(self._find_again, stay))

    def leave(self) -> None:
        if self._taken:
            self._taken.release()
        if self._new and not self._new.exists():  # nobody was let in, and no other window knows its name
            self._new.with_suffix(".lock").unlink(missing_ok=True)
        self._taken = None

    def _sit(self, lock_file: Path) -> bool:
        lock = FileLock(lock_file, thread_local=False)
        with suppress(Timeout):
            lock.acquire(blocking=False)
            self._taken = lock
        return lock.is_locked

    def _greet(self, url: str, tokens: list[str], seconds: float) -> Greeted:
        greeted = greet(url, tokens, seconds)
        # An address that the player gave may be a router's. One that was announced must be the world's own.
        doubtful = urlsplit(url).netloc in self._lookout.heard_of and not greeted.direct
        if doubtful:
            raise LaunchError("That is not the world itself, but something that stands in front of it.")
        return greeted

    def _find_again(self, stay: _Stay, last: str) -> Ticket | None:
        token = _token_in(stay.seat) if stay.host else stay.token  # a host's is new each time
        on_this_machine = urlsplit(last).hostname in ("localhost", "127.0.0.1")
        worlds = hosted_here() if on_this_machine else [w for w in self.nearby() if w.players is not None]
        forgotten = False
        for url in dict.fromkeys([*(url_of(world.address) for world in worlds), last]):
            with suppress(LaunchError):
                greeted = self._greet(url, [token], 1)
                same_name = greeted.hello.name == stay.world
                if token in greeted.known and (same_name or not stay.host):
                    return Ticket(url, token, stay.remember)
                forgotten = url == last and same_name and not stay.host
        if forgotten:
            raise LaunchError("That world no longer knows you. Join it again, as a new guest.")
        return None


def _token_in(seat: Path) -> str:
    try:
        return seat.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
