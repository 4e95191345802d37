"""The commands with which a host chooses a model, keeps it within bounds and reads what it is asked."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from msgspec.structs import replace

from game.engine.errors import Refusal
from game.host import catalogue, models
from game.host.venue import Venue
from game.master.family import FamilyFilter
from game.protocol.waking import Arrangements, Exchange, Findings, ModelChoice
from game.server.topics import Command
from ttc_lib import ModelError
from ttc_lib.models.services import survey

FEED = "arrangements"
LONGEST = 2000  # characters of a spec, an address or a key
MOST_MODELS = 1000
RESTING = "The host has stopped it."


def attach(venue: Venue) -> None:
    tending = Tending(venue)
    commands = {
        "models": tending.choices,
        "wake": tending.wake,
        "rest": tending.rest,
        "arrange": tending.arrange,
        "testEndpoint": tending.test_endpoint,
        "forgetKeys": tending.forget_keys,
        "requests": tending.requests,
        "request": tending.request,
    }
    venue.commands.update({name: Command(run, host_only=True) for name, run in commands.items()})
    venue.server.post.censor = tending.filter
    venue.each_tick.append(tending.step)


class Tending:
    def __init__(self, venue: Venue) -> None:
        self._venue, self._waking = venue, venue.realm.master.waking
        self._budget = self._waking.budget or models.budget()
        self._preferences, self._keys = models.preferences(), len(models.keys())
        self.filter = FamilyFilter(self._preferences.family)
        self._declined = "none" in (venue.options.model, os.environ.get("WISHFORGE_MODEL"))
        self._refused: set[str] = set()
        self._reported = 0
        self._told: Arrangements | None = None

    def step(self) -> None:
        waking, budget = self._waking, self._budget
        refused = waking.spec if waking.refused else ""
        if refused:
            self._refused.add(refused)
        offer = waking.spec == "none" and not (self._declined or self._preferences.offered)
        now = Arrangements(
            offer, refused, self.filter.on, waking.metered, budget.limit, budget.spent, self._keys
        )
        if now != self._told:
            self._told = now
            self._venue.server.topics.tell_host(FEED, now)
        for record in waking.exchanges.since(self._reported):
            if record.state == "running" and not record.prompt:  # it has not been sent yet
                break
            self._reported = record.number
            self._venue.realm.master.herald.report(
                f"The Game Master is asked ({record.caller}).", record.prompt
            )

    async def choices(self, soul: str, args: dict[str, Any]) -> list[ModelChoice]:
        return await asyncio.to_thread(
            catalogue.choices, catalogue.Machine.this(), self._preferences.recent, set(self._refused)
        )

    def wake(self, soul: str, args: dict[str, Any]) -> None:
        """With no model named, the one that sleeps or fails is woken afresh."""
        spec = _text(args, "model") or self._waking.spec
        with self._keeping():
            models.wake(self._waking, spec, by_hand=True)
            if "model" in args:
                models.remember(spec)

    def rest(self, soul: str, args: dict[str, Any]) -> None:
        self._waking.rest(RESTING)

    def arrange(self, soul: str, args: dict[str, Any]) -> None:
        asked = {name: args[name] for name in ("offered", "family", "budget") if name in args}
        checked = msgspec.convert(asked, models.Preferences)
        with self._keeping():
            models.prefer(replace(models.preferences(), **{name: getattr(checked, name) for name in asked}))
        self._budget.limit = self._preferences.budget
        if self.filter.on != self._preferences.family:
            self.filter.on = self._preferences.family
            self._venue.server.resend()

    async def test_endpoint(self, soul: str, args: dict[str, Any]) -> Findings:
        """It spends no tokens. A key is kept only once its endpoint has taken it."""
        address, key = _text(args, "url"), _text(args, "key")
        try:
            kind, endpoint, names = await asyncio.to_thread(
                survey, address, key or models.keys().get(address)
            )
        except ModelError as error:
            return Findings(str(error))
        if key:
            with self._keeping():
                models.keep_key(endpoint.url, key)
        found = [catalogue.entered(f"{kind}:{name}@{endpoint.url}") for name in names[:MOST_MODELS]]
        return Findings("", kind, endpoint.url, tuple(found))

    def forget_keys(self, soul: str, args: dict[str, Any]) -> None:
        in_use = models.key_for(self._waking.spec)
        with self._keeping():
            models.forget_keys()
            if in_use:
                models.wake(self._waking, "none")
                models.forget_choice()

    def requests(self, soul: str, args: dict[str, Any]) -> list[Exchange]:
        return [record.view(whole=False) for record in reversed(self._waking.exchanges.since(0))]

    def request(self, soul: str, args: dict[str, Any]) -> Exchange | None:
        found = (record for record in self._waking.exchanges.since(0) if record.number == args.get("number"))
        return next((record.view(whole=True) for record in found), None)

    @contextmanager
    def _keeping(self) -> Iterator[None]:
        try:
            yield
        except ModelError as error:
            raise Refusal(str(error)) from None
        except OSError as error:
            raise Refusal(f"That cannot be saved in {error.filename}: {error.strerror}.") from None
        finally:
            self._preferences, self._keys = models.preferences(), len(models.keys())


def _text(args: dict[str, Any], name: str) -> str:
    text = args.get(name, "")
    if not isinstance(text, str) or len(text) > LONGEST or not text.strip().isprintable():
        raise Refusal(f"The {name} is one line of text, of {LONGEST:,} characters at most.")
    return text.strip()
