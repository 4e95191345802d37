"""The host's commands for a world that the Game Master makes."""

import asyncio
import itertools
import re
from typing import Any

from game.engine.errors import Refusal
from game.host import paths
from game.host.venue import Venue
from game.master.creating.exporting import export
from game.master.world_file import WorldFileError
from game.server.topics import Command


def attach(venue: Venue) -> None:
    creator = venue.realm.master.creator

    async def export_world(soul: str, args: dict[str, Any]) -> str:
        book = creator.book
        name = "-".join(re.findall(r"\w+", book.theme.lower()))[:40] if book.chapters else ""
        folders = (paths.worlds().with_name("world files") / f"{name}-{n}" for n in itertools.count(1))
        try:
            return str(await asyncio.to_thread(export, book, next(f for f in folders if not f.exists())))
        except WorldFileError as error:
            raise Refusal(str(error)) from None

    venue.commands["finishWorld"] = Command(lambda soul, args: creator.hurry(), host_only=True)
    venue.commands["exportWorld"] = Command(export_world, host_only=True)
