"""Named commands and feeds. The server passes them on, and knows nothing else of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from engineio.packet import Packet
from msgspec.structs import replace

from game import protocol
from game.engine.errors import Refusal
from game.protocol import ToClient
from game.server.guests import Guest, encoded


@dataclass(frozen=True)
class Command:
    run: Callable[[str, dict[str, Any]], Any]
    """Given the caller's soul and arguments, returns the answer or raises `Refusal`.

    It may be a coroutine function, and then only its caller waits for it.
    """
    host_only: bool = False


class Topics:
    def __init__(self, guests: Mapping[str, Guest]) -> None:
        self.commands: dict[str, Command] = {}
        self._guests = guests  # by soul
        self._latest: dict[tuple[str, str | None], Packet] = {}
        self._hosts: dict[str, Packet] = {}

    def call(self, guest: Guest, asked: protocol.Command) -> Any:
        if (command := self.commands.get(asked.name)) is None:
            raise Refusal(f"There is no command {asked.name!r}.")
        if command.host_only and not guest.host:
            raise Refusal("Only the host can do that.")
        return command.run(guest.soul, asked.args)

    def publish(self, name: str, data: Any, soul: str | None = None, *, keep: bool = True) -> None:
        """Feed everyone, or one soul. Whoever connects later gets the latest that was kept."""
        message = self._latest[name, soul] = encoded(ToClient.FEED, protocol.Feed(name, data))
        if not keep:
            del self._latest[name, soul]
        for guest in self._guests.values():
            if soul in (None, guest.soul):
                guest.send(message)

    def tell_host(self, name: str, data: Any, *, keep: bool = True) -> None:
        """Feed the host alone."""
        message = self._hosts[name] = encoded(ToClient.FEED, protocol.Feed(name, data))
        if not keep:
            del self._hosts[name]
        for guest in self._guests.values():
            if guest.host:
                guest.send(message)

    def report(self, activity: protocol.Activity) -> None:
        """Tell everyone what the Game Master is doing, and the host alone what it was asked."""
        for guest in self._guests.values():
            guest.send(encoded(ToClient.DEBUG, activity if guest.host else replace(activity, prompt="")))

    def catch_up(self, guest: Guest) -> None:
        for message in self._hosts.values() if guest.host else ():
            guest.send(message)
        for (_, soul), message in self._latest.items():
            if soul in (None, guest.soul):
                guest.send(message)
