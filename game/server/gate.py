"""Who may come in, and as whom. An address never grants power: only a token does."""

import secrets
import time
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache

import msgspec
from token_bucket import Limiter, MemoryStorage

from game.protocol import Auth
from game.protocol.friends import CODE_DIGITS, Greeting, key_of, mark_of, proof_of
from game.server import limits
from game.server.limits import is_this_machine

HOST_KEY = "host"  # in the place of a token's hash, since the host token is new at each start

_mark_of = lru_cache(1 << 16)(mark_of)


class Barred(Exception):
    """The message is for the one who was turned away."""


class CodeNeeded(Barred):
    """The right code would let them in."""


@dataclass(frozen=True)
class Pass:
    key: str  # what the world knows this player by
    token: str


class Gate:
    def __init__(self, known_keys: Collection[str]) -> None:
        self.host_token = secrets.token_urlsafe()
        self.change_codes()
        self._known_keys = known_keys
        self._wrong_codes: deque[tuple[float, str]] = deque(maxlen=limits.WRONG_CODES_IN_ALL)
        self._new_souls = Limiter(limits.NEW_SOULS_A_SECOND, limits.NEW_SOULS_AT_ONCE, MemoryStorage())
        self._arrivals = Limiter(limits.ARRIVALS_A_SECOND, limits.ARRIVALS_AT_ONCE, MemoryStorage())

    def change_codes(self) -> None:
        """A kiosk's is another, since a kiosk is given fresh souls, and their wishes, without end."""
        self.code, self.kiosk_code = _new_code(), _new_code()

    def may_try(self, address: str) -> bool:
        """Each arrival may make a kiosk's visitor, and starts a guest's limits afresh."""
        return is_this_machine(address) or self._arrivals.consume(address)

    def admit(self, auth: Auth, address: str) -> Pass:
        if _same(auth.token, self.host_token):
            return Pass(HOST_KEY, auth.token)
        if key_of(auth.token) in self._known_keys:
            return Pass(key_of(auth.token), auth.token)
        if not is_this_machine(address):
            self._check_code(auth, address)
            if not self._new_souls.consume(address):
                raise Barred("Too many new players have come from your machine. Wait a minute.")
        token = secrets.token_urlsafe()
        return Pass(key_of(token), token)

    def proofs(self, greeting: Greeting, address: str) -> tuple[str, ...]:
        """Show a guest which of its tokens are this world's, so that it need send the others to nobody."""
        marks, keys = set(greeting.marks), (key_of(self.host_token), *self._known_keys)
        return tuple(
            proof_of(key, greeting.nonce, address) for key in keys if marks and _mark_of(key) in marks
        )

    def _check_code(self, auth: Auth, address: str) -> None:
        now = time.monotonic()
        guessers = [by for at, by in self._wrong_codes if now - at < limits.WRONG_CODE_SECONDS]
        if guessers.count(address) >= limits.WRONG_CODES or len(guessers) == limits.WRONG_CODES_IN_ALL:
            raise Barred("Too many wrong codes have been tried. Wait a minute.")
        kind, code = ("kiosk code", self.kiosk_code) if auth.arrival.get("kiosk") else ("code", self.code)
        if not auth.code:  # no guess: a window learns in this way that it must ask
            raise CodeNeeded(f"This world needs the {kind} that its host was shown.")
        if not _same(auth.code, code):
            self._wrong_codes.append((now, address))
            raise CodeNeeded(f"That is not this world's {kind}. Ask its host.")


def read_auth(sent: object) -> Auth:
    try:
        return Auth() if sent is None else msgspec.convert(sent, Auth)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Barred(f"auth must be an object whose code and token, if given, are text: {error}") from None


def _new_code() -> str:
    return f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
