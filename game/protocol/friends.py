"""Finding a world, opening it to friends, and who has come."""

import hashlib
import hmac
from typing import Annotated

from msgspec import Meta

from game.protocol import VERSION, Id, Message

CODE_DIGITS = 6
MOST_MARKS = 500


class Friend(Message, frozen=True):
    """Another player, wherever in the world. The feed `players` lists them."""

    id: str
    name: str
    place: str
    at: tuple[int, int]


class Invited(Message, frozen=True):
    """A guest, as the host sees it."""

    soul: str
    name: str
    address: str = ""  # none while away


class Invitation(Message, frozen=True):
    """The feed `invitation`, for the host alone."""

    open: bool
    code: str = ""
    addresses: tuple[str, ...] = ()
    visitors: tuple[Invited, ...] = ()
    hint: str = ""  # about the firewall, while nobody has come from another machine
    name: str = ""  # under which friends see the world
    kiosk_code: str = ""


class Greeting(Message, frozen=True):
    """The body of `POST /hello`: which of these tokens, each named by its mark, does the world know?"""

    nonce: Id = ""
    marks: Annotated[tuple[Id, ...], Meta(max_length=MOST_MARKS)] = ()


class Hello(Message, frozen=True):
    version: int
    name: Id = ""
    players: int = 0
    address: Id = ""  # at which the server was reached, as it sees it
    proofs: tuple[str, ...] = ()  # one for each that it knows
    host: Id = ""  # the name of the host's soul, while the host is playing


class Nearby(Message, frozen=True):
    """A world that could be joined."""

    name: str
    address: str
    players: int | None = None  # None if it is announced but does not answer
    version: int = VERSION
    here: bool = False  # on this machine
    host: str = ""


def title_of(world: str, host: str) -> str:
    """Everybody's first world has the same name, so friends know it by its host's."""
    return f"{host}'s {world}" if host else world


def key_of(token: str) -> str:
    """What a world keeps in place of a token."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def mark_of(key: str) -> str:
    """Names a token to a world that knows it, and tells any other nothing."""
    return key_of(key)[:16]


def proof_of(key: str, nonce: str, address: str) -> str:
    """Only a world that knows the token can give this. Passed on from another address, it does not fit."""
    return hmac.new(key.encode(), f"{nonce} {address}".encode(errors="replace"), "sha256").hexdigest()
