"""What a world is made of. Records are immutable, and they are the saved format: see saves.py."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from game.engine import limits

Value = int | float | bool | str
Point = tuple[float, float]
Kind = Literal["soul", "artifact", "thing"]
Reach = Literal["local", "world"]
Slot = Literal["bar", "stick", "ground", "wish", "offer", "nudge"]
Showing = Literal["bar", "number", "text", "hidden"]
Trigger = Literal[
    "every", "step", "join", "born", "discovered", "record", "falls", "rises", "empties", "fills"
]
Name = Annotated[str, Meta(max_length=limits.NAME)]
PathData = Annotated[str, Meta(max_length=600, pattern=r"^[0-9MmLlHhVvCcSsQqTtAaZz ,.\-]*$")]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What all records share."""


class Look(Record, frozen=True):
    emoji: Name = ""
    tint: Name = ""
    size: Annotated[float, Meta(ge=0.1, le=6)] = 1.0
    glow: Name = ""
    paths: Annotated[tuple[tuple[PathData, Name], ...], Meta(max_length=32)] = ()
    skin: Name = ""
    hair: Name = ""
    hair_style: Name = ""
    cloth: Name = ""
    hat: Name = ""


class Stat(Record, frozen=True):
    icon: str = ""
    color: str = ""
    weight: float = 0.0  # how much souls want one point of it
    low: float | str | None = None  # a number, or the name of another stat
    high: float | str | None = None
    start: Value | None = None  # what every new soul has
    whole: bool = False
    show: Showing = "number"
    guarded: bool = False  # only world reach may change it
    trial: tuple[float, float, float] | None = None  # of the proving ground's user, target and bystander
    need: bool = False  # the lower it is, the more each point is worth
    springs_back: float = 0.0  # seconds after which a change by local reach is undone; 0 is never


class Terrain(Record, frozen=True):
    number: int  # its place in the order of definition
    color: str
    pattern: str = ""
    height: float = 0.0
    solid: bool = False
    scenery: tuple[Look, ...] = ()
    density: float = 0.0


class Biome(Record, frozen=True):
    """Endless land takes the biome whose climate is nearest to its own."""

    name: str
    ground: str
    climate: tuple[float, float, float]  # height, wetness and warmth, each from 0 to 1
    scatter: dict[str, float] = {}  # terrains strewn over the ground, each with its share of the tiles
    heart: tuple[float, float, float] | None = None  # x, y and radius: it grows there, and only there
    winding: float = 0.0  # if not 0, it is a band of this width that winds over the others


class Place(Record, frozen=True):
    name: str
    number: int
    floor: str
    description: str = ""
    size: tuple[int, int] | None = None  # centred on 0, 0; None is endless
    biomes: tuple[Biome, ...] = ()
    exits: dict[str, str] = {}
    light: str = ""
    icon: str = ""
    falling: str = ""


class Motion(Record, frozen=True):
    """At `time` the entity stood at the first point, and it goes on through the others."""

    time: float
    speed: float
    points: tuple[Point, ...]
    pace: str = ""  # the stat that `speed` follows
    direction: Point | None = None  # if given, more points are added for as long as the way is open


class Effect(Record, frozen=True):
    """One thing that a use does: to a stat, or as `what` names it."""

    who: Literal["user", "target", "others", "world"]
    what: Literal["stat", "moves", "alters", "tile", "spawns", "removes", "speaks", "shows", "tells"]
    name: str = ""  # of the stat, the terrain or what is spawned
    amount: float = 0.0
    timing: Literal["at once", "over time", "briefly"] = "at once"


class Proof(Record, frozen=True):
    """What the trials of a wished artifact showed."""

    how: str
    effects: tuple[Effect, ...]
    caps: dict[str, float]  # the most by which one use may change each stat of one entity


class Binding(Record, frozen=True):
    """What makes an entity an artifact. With a trigger it is a law."""

    tool: str
    version: int
    args: dict[str, Any] = {}
    reach: Reach = "local"
    slot: Slot = "bar"
    range: float = 6.0
    aim: Kind | None = "soul"  # the kind of entity that its user may choose; None is any
    near: float | None = None  # a fixture: anyone this near may use it
    cooldown: float = 0.0  # for a law that fires `every` so often, its period
    cost: dict[str, float] = {}
    ready_at: float = 0.0
    trigger: Trigger | None = None
    about: str = ""  # the stat, the terrain or the kind of record that the trigger watches
    proof: Proof | None = None
    choices: dict[str, tuple[str, ...]] = {}  # all that its user may give for a parameter
    aside: str = ""  # the fault for which it is set aside, until it is mended


class Nature(Record, frozen=True):
    """What makes a soul a person."""

    traits: tuple[str, ...] = ()
    leanings: dict[str, float] = {}
    home: tuple[str, int, int] = ("", 0, 0)


class Goal(Record, frozen=True):
    text: str
    wants: str  # a tool, or a stat to gain
    target: str
    until: float
    times: int = 1  # uses still to be made


class Absence(Record, frozen=True):
    """How a player left a soul, and what its mind has used since."""

    since: float
    home: tuple[str, int, int]
    stats: dict[str, Value]
    used: dict[str, int] = {}


class Memory(Record, frozen=True):
    number: int  # the same in all who remember one event
    time: float
    kind: str
    text: str
    importance: float
    about: str = ""  # who did it
    to: str = ""  # whom it befell
    regard: float = 0.0  # how it sways opinions of the one who did it
    teller: str = ""  # the name of whoever it was heard from


class Lesson(Record, frozen=True):
    """What souls have seen of one kind of artifact, aimed at one kind of thing."""

    effects: tuple[Effect, ...] = ()
    takes: dict[str, float] = {}  # the least that every use took from its user
    uses: int = 0
    odds: float = 1.0  # that a use is kept
    tried_at: float = 0.0


class Entity(Record, frozen=True):
    """It is held, or stands in a place, or is nowhere."""

    id: str
    number: int
    kind: Kind
    name: str
    place: str = ""
    x: int = 0
    y: int = 0
    holder: str = ""
    look: Look = Look()
    description: str = ""
    stats: dict[str, Value] = {}
    motion: Motion | None = None
    binding: Binding | None = None
    opinions: dict[str, float] = {}  # of souls by id, from -1 to 1; under "", of strangers
    player: bool = False
    fixed: bool = False  # only world reach may change it
    kept: bool = False  # a wished artifact that a player has taken: nothing may destroy it
    budget: str = ""  # of the local use that made it; it ends with that budget
    nature: Nature | None = None
    goal: Goal | None = None
    busy_until: float = 0.0
    away: Absence | None = None  # of a player's soul that a mind has taken over

    @property
    def chunk(self) -> tuple[str, int, int]:
        return self.place, self.x // limits.CHUNK, self.y // limits.CHUNK


class Budget(Record, frozen=True):
    """What is left to one local use and all that it made."""

    owners: tuple[str, ...]
    until: float
    caps: dict[str, float] = {}
    change: float = limits.CHANGE
    spawns: int = limits.SPAWNS
    tiles: int = limits.TILES
    runs: int = limits.RUNS
    walls: tuple[tuple[str, int, int, str, str], ...] = ()  # place, x, y, the solid terrain, what it covers


class Drift(Record, frozen=True, tag=True):
    """A stat changes by `amount` in `steps` steps, a second apart. One step undoes a boost."""

    at: float
    entity: str
    stat: str
    amount: float
    steps: int
    cause: str
    undoes: bool = False


class Later(Record, frozen=True, tag=True):
    """A tool to run later, with the reach and budget of the use that asked for it."""

    at: float
    user: str
    binding: Binding
    owners: tuple[str, ...]
    budget: str


class Request(Record, frozen=True):
    """Something that a tool asked of the Game Master."""

    number: int
    kind: str
    soul: str
    text: str
    refund: dict[str, float] = {}
    answer: str = ""  # the entity made in answer, until it is handed over


class Act(Record, frozen=True):
    """Something that the director did, and what it left in the world."""

    time: float
    tool: str
    soul: str  # the player for whom it was done
    name: str = ""
    made: tuple[str, ...] = ()
    place: str = ""  # if it made one


class Line(Record, frozen=True):
    """A line of the chronicle."""

    time: float
    kind: str
    text: str
    soul: str


class Event(Record, frozen=True):
    """Something to be seen once. It is not saved."""

    kind: Literal["use", "say", "record", "tell", "show", "sound"]
    place: str
    at: tuple[int, int]
    source: str = ""
    target: str = ""
    to: tuple[int, int] | None = None
    effect: str = ""  # of a record, its kind
    text: str = ""
    emoji: str = ""
    color: str = ""
    flourish: bool = False  # the engine's own, not the tool's


class Clock(Struct):
    """The world's counters. They go forward even when a use is undone."""

    seed: int
    time: float = 0.0
    uses: int = 0
    numbers: int = 0

    @property
    def now(self) -> float:
        """The time as tools and records have it."""
        return round(self.time, 3)
