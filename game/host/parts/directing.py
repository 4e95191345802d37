"""The commands with which the host instructs the director."""

from typing import Any

from game.engine.errors import Refusal
from game.host import paths
from game.host.venue import Venue
from game.master.director.phrases import offered_phrases
from game.protocol.directing import Desk
from game.server.topics import Command


def attach(venue: Venue) -> None:
    world, director = venue.realm.world, venue.realm.master.director

    def desk(soul: str, args: dict[str, Any]) -> Desk:
        creatures = director.repertoire.pictures["creatures"]
        return Desk(director.resting, offered_phrases(world, world.entities[soul], paths.ASSETS, creatures))

    def rest(soul: str, args: dict[str, Any]) -> None:
        if not isinstance(resting := args.get("resting"), bool):
            raise Refusal("resting must be true or false.")
        director.rest(resting)

    venue.commands.update(
        desk=Command(desk, host_only=True),
        instruct=Command(lambda soul, args: director.instruct(soul, args.get("text")), host_only=True),
        restDirector=Command(rest, host_only=True),
    )
