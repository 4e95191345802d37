"""Named commands and feeds. The server passes them on, and knows nothing else of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from game import protocol
from game.engine.errors import Refusal
from game.protocol import Feed, ToClient
from game.server.guests import Guest
from game.server.post import Post


@dataclass(frozen=True)
class Command:
    run: Callable[[str, dict[str, Any]], Any]
    """Given the caller's soul and arguments, returns the answer or raises `Refusal`.

    It may be a coroutine function, and then only its caller's next such command waits for it.
    """
    host_only: bool = False


class Topics:
    def __init__(self, guests: Mapping[str, Guest], post: Post) -> None:
        self.commands: dict[str, Command] = {}
        self._guests, self._post = guests, post  # by soul
        self._latest: defaultdict[str | None, dict[str, Any]] = defaultdict(dict)  # by soul and name
        self._hosts: dict[str, Any] = {}

    def call(self, guest: Guest, asked: protocol.Command) -> Any:
        if (command := self.commands.get(asked.name)) is None:
            raise Refusal(f"There is no command {asked.name!r}.")
        if command.host_only and not guest.host:
            raise Refusal("Only the host can do that.")
        return command.run(guest.soul, self._post.incoming(asked.args))

    def publish(self, name: str, data: Any, soul: str | None = None, *, keep: bool = True) -> None:
        """Feed everyone, or one soul. Whoever connects later gets the latest that was kept."""
        if keep:
            self._latest[soul][name] = data
        else:
            self._latest[soul].pop(name, None)
        if soul is None:
            self.feed(name, data, self._guests.values())
        elif soul in self._guests:
            self.feed(name, data, [self._guests[soul]])

    def tell_host(self, name: str, data: Any) -> None:
        """Feed the host alone."""
        self._hosts[name] = data
        self.feed(name, data, [guest for guest in self._guests.values() if guest.host])

    def feed(self, name: str, data: Any, guests: Iterable[Guest]) -> None:
        parcel = self._post.event(ToClient.FEED, Feed(name, data))
        for guest in guests:
            guest.send(parcel)

    def latest(self, name: str) -> Any:
        """What everyone was last fed under this name."""
        return self._latest[None].get(name)

    def report(self, activity: protocol.Activity) -> None:
        """Tell everyone what the Game Master is doing, and the host alone what it was asked."""
        public = self._post.event(ToClient.DEBUG, replace(activity, prompt=""))
        for guest in self._guests.values():
            guest.send(self._post.event(ToClient.DEBUG, activity) if guest.host else public)

    def catch_up(self, guest: Guest) -> None:
        for kept in (self._hosts if guest.host else {}, self._latest[None], self._latest.get(guest.soul, {})):
            for name, data in kept.items():
                self.feed(name, data, [guest])

    def forget(self, soul: str) -> None:
        self._latest.pop(soul, None)
