"""Asking what world is at an address, before anything secret is sent there."""

import secrets
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

import msgspec

from game.client.launcher import LaunchError
from game.protocol import DEFAULT_PORT
from game.protocol.friends import Greeting, Hello, key_of, mark_of, proof_of

LONGEST_ANSWER = 100_000  # bytes


class Silent(LaunchError):
    """Nothing answered."""


@dataclass(frozen=True)
class Greeted:
    hello: Hello
    known: set[str]  # the tokens that it has proved to know
    direct: bool  # it is itself at the address that was asked, and not behind a router or a go-between


def url_of(address: str) -> str:
    try:
        parts = urlsplit(f"//{address.strip().removeprefix('http://')}")
        name, port = parts.hostname, parts.port or DEFAULT_PORT
    except ValueError:
        name = None
    if not name or " " in name or not name.isprintable():
        raise LaunchError(
            f"{address!r} is not an address. Give HOST or HOST:PORT, such as localhost:{DEFAULT_PORT}."
        )
    return f"http://{f'[{name}]' if ':' in name else name}:{port}"


def greet(url: str, tokens: Iterable[str] = (), seconds: float = 2) -> Greeted:
    keys, nonce = {token: key_of(token) for token in tokens}, secrets.token_urlsafe()
    greeting = msgspec.json.encode(Greeting(nonce, tuple(map(mark_of, keys.values()))))
    address = urlsplit(url).netloc
    try:
        # Unlike the fuller clients, this one follows no redirect and goes through no proxy.
        with closing(HTTPConnection(address, timeout=seconds)) as link:
            link.request("POST", "/hello", greeting)
            peer = "{}:{}".format(*link.sock.getpeername())
            answer = link.getresponse()
            body = answer.read(LONGEST_ANSWER)
        if answer.status in (403, 429):
            raise Silent(f"{address} says: {body[:200].decode(errors='replace')}")
        hello = msgspec.json.decode(body, type=Hello)
    except (OSError, UnicodeError):
        raise Silent(
            f"No world answered at {address}. Check the address, and that its host has chosen "
            "Open to friends. If so, the host's firewall may be in the way."
        ) from None
    except (HTTPException, msgspec.MsgspecError, RecursionError):
        raise LaunchError(
            f"What answers at {address} is not Wishforge, or is another version of it."
        ) from None
    known = {token for token, key in keys.items() if proof_of(key, nonce, hello.address) in hello.proofs}
    return Greeted(hello, known, hello.address == peer)
