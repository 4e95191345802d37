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
        self.change_code()
        self._known_keys = known_keys
        self._wrong_codes: deque[tuple[float, str]] = deque(maxlen=limits.WRONG_CODES_IN_ALL)
        self._new_souls = Limiter(limits.NEW_SOULS_A_SECOND, limits.NEW_SOULS_AT_ONCE, MemoryStorage())
        self._arrivals = Limiter(limits.ARRIVALS_A_SECOND, limits.ARRIVALS_AT_ONCE, MemoryStorage())

    def change_code(self) -> None:
        self.code = f"{secrets.randbelow(10**CODE_DIGITS):0{CODE_DIGITS}}"

    def may_try(self, address: str) -> bool:
        """Each arrival may make a kiosk's visitor, and starts a guest's limits afresh."""
        return is_this_machine(address) or self._arrivals.consume(address)

    def admit(self, auth: Auth, address: str) -> Pass:
        if _same(auth.token, self.host_token):
            return Pass(HOST_KEY, auth.token)
        if key_of(auth.token) in self._known_keys:
            return Pass(key_of(auth.token), auth.token)
        if not is_this_machine(address):
            self._check_code(auth.code, address)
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

    def _check_code(self, code: str, address: str) -> None:
        now = time.monotonic()
        guessers = [by for at, by in self._wrong_codes if now - at < limits.WRONG_CODE_SECONDS]
        if guessers.count(address) >= limits.WRONG_CODES or len(guessers) == limits.WRONG_CODES_IN_ALL:
            raise Barred("Too many wrong codes have been tried. Wait a minute.")
        if not code:  # no guess: a window learns in this way that it must ask
            raise CodeNeeded("This world needs the code that its host was shown.")
        if not _same(code, self.code):
            self._wrong_codes.append((now, address))
            raise CodeNeeded("That is not this world's code. Ask its host.")


def read_auth(sent: object) -> Auth:
    try:
        return Auth() if sent is None else msgspec.convert(sent, Auth)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Barred(f"auth must be an object whose code and token, if given, are text: {error}") from None


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())
