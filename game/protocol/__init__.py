"""The messages between server and client. docs/protocol.md says when each is sent.

Distances are in tiles, with tile centres on whole numbers and y growing downwards.
The bounds are far beyond what a world makes: they are what a client will take from any server.
Times are world seconds. Fields that hold their default are left out on the wire.
"""

from enum import StrEnum
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

VERSION = 2
DEFAULT_PORT = 3001
CHUNK = 16
"""Tiles along each side of a chunk. A client is sent the entities in the 3x3 chunks around its soul,
and the terrain of the 5x5. An overseer sees one chunk farther each way."""
PACES = (0, 1, 3, 8)
"""The world seconds that the host may have pass in each real one."""
NEEDS_CODE = "code"
"""The `data` of a refused connection that the right code would have let in."""
CLOSED = "The host has closed this world."
"""The one goodbye after which a guest may wait, and come back when the world opens again."""

Id = Annotated[str, Meta(max_length=200)]
Text = Annotated[str, Meta(max_length=4000)]
Coordinate = Annotated[int, Meta(ge=-(10**7), le=10**7)]
_SOME = Meta(max_length=1024)
MotionRow = list[str | float]
"""`[id, x, y, time, speed, x1, y1, x2, y2, ...]`: at `time` the entity stood at x, y, and goes on from
there through each further point at `speed` tiles a second. With no further point it stands still."""


def other_version(theirs: int) -> str:
    behind = "its host's" if theirs < VERSION else "your"
    return f"That world runs another version of Wishforge. Update {behind} copy, which is the older."


class ToClient(StrEnum):
    WELCOME = "welcome"  # Welcome
    SOUL = "assignSoulId"  # str
    TOKEN = "resumeToken"  # str
    ACTIONS = "availableActions"  # list[Action]
    RESULT = "actionResult"  # Result, unless an ack was asked for
    STATE = "gameStateUpdate"  # State
    FEED = "feed"  # Feed
    DEBUG = "debugInfo"  # Activity
    GOODBYE = "goodbye"  # str: why the server is closing this connection


class ToServer(StrEnum):
    PERFORM = "performAction"  # Perform, acked with a Result
    STATE = "requestState"  # nothing
    FRIENDS = "followFriends"  # nothing; the feed `players` follows
    COMMAND = "command"  # Command, acked with a Result


class Message(Struct, frozen=True, omit_defaults=True, rename="camel"):
    """What all messages share: camelCase names on the wire."""


class Auth(Message, frozen=True):
    code: Id = ""
    token: Id = ""
    arrival: dict[str, Any] = {}  # visitors.Arrival


class Welcome(Message, frozen=True):
    version: int
    host: bool
    run: Id = ""  # new each time that the world is opened; action ids are remembered within one


# The world as it is seen


class Look(Message, frozen=True):
    """An emoji, a drawing or a person: the first of `paths`, `skin` and `emoji` that is given decides.

    Colours are `#rrggbb` or CSS names. A model may have chosen any value, so each needs a fallback.
    """

    emoji: str = ""
    tint: str = ""
    size: float = 1.0  # width in tiles
    glow: str = ""  # the colour of the light that it gives
    paths: tuple[tuple[str, str], ...] = ()  # SVG path data and fill, in a box of 100 by 100
    skin: str = ""
    hair: str = ""
    hair_style: str = ""  # short, long, buns, spiky, beard, bald
    cloth: str = ""
    hat: str = ""  # wizard, straw, helm, crown, hood, cap


class StatView(Message, frozen=True):
    name: Text
    icon: Text = ""
    color: str = ""
    high: float | str | None = None  # a number, or the name of the stat that holds it
    show: Literal["bar", "number", "text", "hidden"] = "number"
    said: Text = ""  # what players call it, if not by its name


class TerrainView(Message, frozen=True):
    name: Text
    color: str
    pattern: str = ""  # grass, dirt, sand, water, cobble, cracks, furrows, planks, bricks, snow
    height: float = 0.0  # higher ground casts a rim of shadow on lower
    solid: bool = False
    scenery: tuple[Look, ...] = ()  # one of these stands on `density` of its tiles, chosen by position
    density: float = 0.0


class PlaceView(Message, frozen=True):
    id: str
    name: Text
    icon: Text = ""
    light: str = ""  # the colour of the sky's light; white if not given
    falling: Text = ""  # an emoji that falls from the sky


class Chunk(Message, frozen=True):
    """The tiles from (x * CHUNK, y * CHUNK), row by row, as indexes into `State.terrains`; -1 is void."""

    x: Coordinate
    y: Coordinate
    tiles: Annotated[list[int], Meta(min_length=CHUNK * CHUNK, max_length=CHUNK * CHUNK)]


class EntityView(Message, frozen=True):
    id: str
    kind: Literal["soul", "artifact", "thing"]
    name: Text
    x: Coordinate
    y: Coordinate
    look: Look
    stats: dict[str, float | bool | str] = {}
    player: bool = False


class Event(Message, frozen=True):
    """Something to show once, at the entity `source` or, if that is not known, at `at`.

    use: `source` used an artifact that looks like `emoji`.    say: `source` speaks `text`.
    record: `text` is a line of the chronicle.                 tell: `text` is for this player alone.
    show: an `effect` of `color` or `emoji`, towards `target` or `to`: beam, bolt, slash, burst, ring,
    sparkle, rise, and warn, which marks a tile that is about to be struck.
    sound: the sound named by `effect` is heard at `source`.
    """

    kind: Literal["use", "say", "record", "tell", "show", "sound"]
    source: str = ""
    at: tuple[Coordinate, Coordinate] | None = None
    target: str = ""
    to: tuple[Coordinate, Coordinate] | None = None
    effect: str = ""
    text: Text = ""
    emoji: Text = ""
    color: str = ""


class State(Message, frozen=True):
    """A change to the view. With `full`, forget the old view first. What is None has not changed."""

    time: float
    motions: list[MotionRow]
    full: bool = False
    place: PlaceView | None = None
    stats: Annotated[list[StatView], _SOME] | None = None
    terrains: Annotated[list[TerrainView], _SOME] | None = None
    chunks: Annotated[list[Chunk], _SOME] = []
    entities: list[EntityView] = []  # each replaces the last; where it stands is in its latest motion
    gone: list[str] = []
    events: list[Event] = []
    pace: int = 1  # in every update
    middle: tuple[Coordinate, Coordinate] | None = None  # the chunk that an overseer's view has moved to


# Acting


class Whereabouts(Message, frozen=True):
    place: str
    place_name: Text
    at: tuple[Coordinate, Coordinate]


class Action(Message, frozen=True):
    """An artifact that the player can use.

    `slot` says where its control belongs. bar: a button. stick: the stick and the walking keys.
    ground: a tap on open ground. wish: the large button that is always in view. offer: a card that
    shows the action, with a button for each choice of its one parameter. nudge: for the host alone, who
    may aim it at anything that it oversees.

    In `parameters`, `"format"` marks a direction, a tile, an entity or a wish.
    """

    artifact_id: str
    tool_name: str
    name: Text
    description: Text
    parameters: dict[str, Any]
    look: Look
    slot: Literal["bar", "stick", "ground", "wish", "offer", "nudge"] = "bar"
    range: float = 0.0  # how far from the soul a tile or an entity may be
    near: float | None = None  # if not held: the entity `artifact_id` stands in the world, usable this near
    cooldown: float = 0.0
    ready_at: float = 0.0
    cost: dict[str, float] = {}
    effects: list[str] = []  # what its trials showed, as sentences
    how: str = ""  # ready-made, reused, composed or written
    far: Whereabouts | None = None  # of a fixture that is out of view


class Perform(Message, frozen=True):
    artifact_id: Id
    args: dict[str, Any] = {}
    id: Id | int | None = None


class Result(Message, frozen=True):
    success: bool
    message: Text
    motion: MotionRow | None  # the user's own, if the action changed it
    ready_at: float | None = None  # when the artifact can be used again
    data: Any = None  # a command's answer


# Topics: named commands and feeds, which the server passes on without knowing them


class Command(Message, frozen=True):
    """docs/protocol.md lists them."""

    name: Id
    args: dict[str, Any] = {}


class Feed(Message, frozen=True):
    """docs/protocol.md lists them."""

    name: str
    data: Any


class Activity(Message, frozen=True):
    """What the Game Master is doing. Only the host is sent `prompt`."""

    text: str
    prompt: str = ""


# Overseeing


class Gaze(Message, frozen=True):
    """What the host looks at: a soul, wherever it goes, or else a tile of a place."""

    soul: Id = ""
    place: Id = ""
    at: tuple[int, int] = (0, 0)
