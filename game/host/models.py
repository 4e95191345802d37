"""The user's choice of model, keys and budget. They are the user's, and are never saved in a world."""

import logging
from typing import Annotated, TypeVar

import msgspec
from msgspec.structs import replace

from game.host import catalogue, paths
from game.master.care.budget import Budget
from game.master.care.waking import Waking
from game.protocol.sleep import LENGTHS
from ttc_lib import find_model
from ttc_lib.models.specs import read_spec

CHOICE, PREFERENCES, KEYS, TOKENS = "model.txt", "master.json", "keys.json", "tokens.json"
OVERRIDES = "WISHFORGE_MODEL", "OLLAMA_MODEL", "MODEL_NAME"  # what find_model puts before the saved choice
RECENT = 4
Kept = TypeVar("Kept")
Tokens = Annotated[int, msgspec.Meta(ge=0, le=10**10)]
Minutes = Annotated[float, msgspec.Meta(gt=0, le=24 * 60)]

log = logging.getLogger(__name__)


class Preferences(msgspec.Struct, frozen=True):
    offered: bool = False  # a model, at the first launch
    family: bool = True
    budget: Tokens = 500_000  # a day
    recent: tuple[str, ...] = ()  # the models of entered endpoints, so that none is typed twice
    sleeps_by_itself: bool = False
    sleep_minutes: Minutes = LENGTHS[1]
    sleep_download: int = 0  # the bytes that the host has agreed that such a sleep may fetch


def preferences() -> Preferences:
    return _read(PREFERENCES, Preferences, Preferences())


def prefer(preferences: Preferences) -> None:
    paths.write_private(paths.settings(PREFERENCES), msgspec.json.encode(preferences).decode())


def keys() -> dict[str, str]:
    """By the address of the endpoint, which is the only one that a key is sent to."""
    return _read(KEYS, dict[str, str], {})


def keep_key(url: str, key: str) -> None:
    paths.write_private(paths.settings(KEYS), msgspec.json.encode(keys() | {url: key}).decode())


def forget_keys() -> None:
    paths.settings(KEYS).unlink(missing_ok=True)


def key_for(spec: str) -> str | None:
    return keys().get(read_spec(spec).url or "")


def saved() -> str | None:
    file = paths.settings(CHOICE)
    return file.read_text(encoding="utf-8").strip() if file.exists() else None


def chosen(asked: str | None) -> str:
    return asked or find_model(saved())


def remember(spec: str) -> None:
    paths.write_private(paths.settings(CHOICE), spec)
    was = preferences()
    recent = (spec, *(each for each in was.recent if each != spec)) if read_spec(spec).url else was.recent
    prefer(replace(was, offered=True, recent=recent[:RECENT]))


def succeed(old: str, new: str) -> None:
    """Make `new` the user's choice, unless that is some model other than `old`."""
    if saved() in (None, old):
        remember(new)


def forget_choice() -> None:
    paths.settings(CHOICE).unlink(missing_ok=True)


def budget() -> Budget:
    return Budget(paths.state(TOKENS), preferences().budget)


def wake(waking: Waking, spec: str, *, by_hand: bool = False) -> None:
    """Ollama downloads only a model that the user chose with its size in view, now or in an earlier game."""
    waking.budget = waking.budget or budget()
    pulls = spec in catalogue.PULLS and (by_hand or spec == saved())
    waking.wake(spec, key=key_for(spec), pulls=pulls, greets=by_hand)


def _read(name: str, kind: type[Kept], usual: Kept) -> Kept:
    file = paths.settings(name)
    try:
        return msgspec.json.decode(file.read_bytes(), type=kind)
    except FileNotFoundError:
        return usual
    except (OSError, msgspec.DecodeError):  # the error might quote a key
        log.warning("%s cannot be read, so it is left out. Mend it or delete it.", file)
        return usual
