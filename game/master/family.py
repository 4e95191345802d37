"""Masking what a family would not want on its screen.

It is done to messages as they leave the server, the one way that every text takes: a name, a speech, code as
it is forged, or whatever a tool puts together as it runs. The world and its tools keep their own words.
"""

import re
from functools import cache, lru_cache
from typing import Any

import msgspec
from profanex import Filter, FilterConfig

AT_HOME_IN_A_TALE = """ball kicking, bastard sword, bestial, bloody, chink of light, cock-a-doodle, prick, \
pricks, pussy willow"""
ALSO_RUDE = "anal boner cum dick dicks erotic orgasm penis sex sexy vagina"
KEPT = 50_000  # texts whose verdict is remembered
SHORT = 200  # characters: a longer text is no name or choice, and seldom comes twice

# Names and code join their words, as in rude_word, RudeWord and rude2.
_JOINTS = re.compile(r"_|(?<=[a-z])(?=[A-Z][a-z]{2})|(?<=[a-z]{3})(?=\d+\b)")
_ENTITY_ID = re.compile(r"\w*_\d+")
_STRINGS = re.compile(rb'"[^"\\]*(?:\\.[^"\\]*)*"')
_READ = ("name", "text", "tool", "toolName", "message", "description")  # these never hold an id
_UNREAD = ("model", "url", "token", "code", "look", "color", "light", "chunks", "motions")


@cache
def _words() -> Filter:
    return Filter(
        FilterConfig(
            extra_banned=set(ALSO_RUDE.split()),
            extra_allowlist=AT_HOME_IN_A_TALE.split(", "),
            normalize_repeated_chars=True,
        )
    )


@lru_cache(maxsize=1024)
def masked(text: str) -> str:
    """The text with stars for each rude word. Only whole words count, so an assassin is safe."""
    parts = _JOINTS.sub(lambda joint: " " if joint[0] else "\0", text.replace("\0", " "))
    if not _words().contains(parts):
        return text
    starred = _words().clean(parts)
    kept = (after == before for before, after in zip(parts, starred, strict=True) if before != "\0")
    return "".join(letter if keep else "*" for letter, keep in zip(text, kept, strict=True))


class FamilyFilter:
    def __init__(self, on: bool = True) -> None:
        self.on = on
        self._harmless: set[bytes] = set()
        self._originals: dict[str, str] = {}

    def outgoing(self, message: Any) -> Any:
        """The message itself, or a copy in plain dicts and lists if any of it must be masked."""
        if not self.on or isinstance(message, str):  # a bare string is an id, a token or the server's own
            return message
        try:
            encoded = msgspec.json.encode(message)
        except UnicodeError:
            return message  # it cannot be sent either
        # Nearly every message is made of strings that have been seen before.
        if len(self._harmless) > KEPT:
            self._harmless.clear()
        fresh = set(_STRINGS.findall(encoded)) - self._harmless
        rude = {each for each in fresh if masked(text := msgspec.json.decode(each)) != text}
        self._harmless.update(each for each in fresh - rude if len(each) <= SHORT)
        return self._mask(msgspec.json.decode(encoded), "") if rude else message

    def incoming(self, args: dict[str, Any]) -> dict[str, Any]:
        """Arguments as the world knows them, though the player was shown a masked choice or parameter."""
        if not self._originals:
            return args
        was = self._originals.get
        return {was(key, key): was(it, it) if isinstance(it, str) else it for key, it in args.items()}

    def _mask(self, value: Any, field: str) -> Any:
        if field in _UNREAD:
            return value
        if isinstance(value, dict):  # a tool names its stats, so one may be called "color" or "code"
            named = field != "stats"
            return {
                self._mask(key, ""): self._mask(each, key if named else "") for key, each in value.items()
            }
        if isinstance(value, list):
            return [self._mask(each, field) for each in value]
        if not isinstance(value, str) or (field not in _READ and _ENTITY_ID.fullmatch(value)):
            return value
        if (shown := masked(value)) != value and len(value) <= SHORT and field not in ("text", "message"):
            if len(self._originals) > KEPT:
                self._originals.clear()
            self._originals[shown] = value
        return shown
