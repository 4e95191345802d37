"""The commands with which anyone reads the codex."""

import asyncio
from typing import Any

import msgspec

from game.engine.errors import Refusal
from game.host.venue import Venue
from game.master.codex import Codex, artifacts_of
from game.protocol.codex import Article, Browsing, Listing
from game.server.topics import Command
from ttc_lib import ToolError


def attach(venue: Venue) -> None:
    codex = Codex(venue.realm.tools)
    one_at_a_time = asyncio.Lock()  # so that a crowd of readers holds one worker, and not all

    async def listing(soul: str, args: dict[str, Any]) -> Listing:
        asked = msgspec.convert(args, Browsing)
        async with one_at_a_time:
            return await asyncio.to_thread(codex.listing, asked)

    async def article(soul: str, args: dict[str, Any]) -> Article:
        name = str(args.get("tool"))
        try:
            async with one_at_a_time:
                return await asyncio.to_thread(codex.article, name, artifacts_of(venue.realm.world, name))
        except ToolError as error:
            raise Refusal(str(error)) from None

    venue.commands.update(codex=Command(listing), tool=Command(article))
