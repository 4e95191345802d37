"""Turning payloads into packets. All that a guest is sent passes through here."""

from typing import Any, Protocol

import msgspec

from game.protocol import Result, ToClient
from game.server.wire import Parcel

DISCONNECT = Parcel(b"1")
"""After this a stock client does not try to come back."""


class Censor(Protocol):
    def outgoing(self, payload: Any) -> Any: ...

    def incoming(self, args: dict[str, Any]) -> dict[str, Any]: ...


class Post:
    def __init__(self) -> None:
        self.censor: Censor | None = None

    def event(self, name: ToClient, payload: Any, *, wordless: bool = False) -> Parcel:
        """A `wordless` payload has nothing for the censor, or has been through it already."""
        return Parcel(b"2" + msgspec.json.encode((name, payload if wordless else self.censored(payload))))

    def answer(self, ack: int | None, result: Result) -> Parcel:
        wordless = not result.message and result.data is None
        if ack is None:
            return self.event(ToClient.RESULT, result, wordless=wordless)
        return Parcel(b"3%d%b" % (ack, msgspec.json.encode([result if wordless else self.censored(result)])))

    def incoming(self, args: dict[str, Any]) -> dict[str, Any]:
        return self.censor.incoming(args) if self.censor else args

    def censored(self, payload: Any) -> Any:
        """It encodes as the payload does, but for what is masked."""
        return self.censor.outgoing(payload) if self.censor and payload else payload
