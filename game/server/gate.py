"""Who may come in, and as whom. An address never grants power: only a token does."""

import hashlib
import ipaddress
import secrets
import socket
import time
from collections import deque
from collections.abc import Container
from dataclasses import dataclass

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from game.protocol import Auth

HOST_KEY = "host"  # in the place of a token's hash, since the host token is new at each start
CODE_DIGITS = 6
WRONG_CODES, WRONG_CODE_SECONDS = 10, 60


class Barred(Exception):
    """The message is for the one who was turned away."""


class CodeNeeded(Barred):
    """The right code would let them in."""


@dataclass(frozen=True)
class Pass:
    key: str  # what the world knows this player by
    token: str


class Gate:
    def __init__(self, known_keys: Container[str]) -> None:
        self.host_token = secrets.token_urlsafe()
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"
        self._known_keys = known_keys
        self._wrong_codes: deque[float] = deque(maxlen=WRONG_CODES)

    def admit(self, auth: Auth, address: str) -> Pass:
        if _same(auth.token, self.host_token):
            return Pass(HOST_KEY, auth.token)
        if _hashed(auth.token) in self._known_keys:
            return Pass(_hashed(auth.token), auth.token)
        if not is_this_machine(address):
            self._check_code(auth.code)
        token = secrets.token_urlsafe()
        return Pass(_hashed(token), token)

    def _check_code(self, code: str) -> None:
        now = time.monotonic()
        if len(self._wrong_codes) == WRONG_CODES and now - self._wrong_codes[0] < WRONG_CODE_SECONDS:
            raise Barred("Too many wrong codes have been tried. Wait a minute.")
        if not code:  # no guess: a window learns in this way that it must ask
            raise CodeNeeded("This world needs the code that its host was shown.")
        if not _same(code, self.code):
            self._wrong_codes.append(now)
            raise CodeNeeded("That is not this world's code. Ask its host.")


def read_auth(sent: object) -> Auth:
    try:
        return Auth() if sent is None else msgspec.convert(sent, Auth)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Barred(f"auth must be an object whose code and token, if given, are text: {error}") from None


def is_this_machine(address: str) -> bool:
    return ipaddress.ip_address(address).is_loopback


@web.middleware
async def keep_web_pages_out(request: web.Request, handler: Handler) -> web.StreamResponse:
    """A page in a browser always sends its Origin, and by DNS rebinding can only send its own Host."""
    if not _names_this_machine(request):
        raise web.HTTPForbidden(text="Join by this machine's address or name.")
    if request.headers.get("Origin", own := f"http://{request.host}") != own:
        raise web.HTTPForbidden(text="Web pages cannot join.")
    return await handler(request)


def _names_this_machine(request: web.Request) -> bool:
    own = socket.gethostname().lower().removesuffix(".local")
    try:
        name = request.url.host or ""
        return name in ("localhost", own, f"{own}.local") or bool(ipaddress.ip_address(name))
    except ValueError:
        return False


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
