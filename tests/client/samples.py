"""Protocol messages for a small made-up world, which shares no name with the shipped one."""

import math

from game.protocol import CHUNK, Action, Chunk, EntityView, Look, PlaceView, State, StatView, TerrainView
from game.protocol.wishing import Step, Word, Words

TERRAINS = [
    TerrainView(
        "lawn", "#74bd55", "grass", 3, scenery=(Look("🌷", size=0.45), Look("🌿", size=0.5)), density=0.07
    ),
    TerrainView("mere", "#36a6d6", "water", 0, solid=True),
    TerrainView("strand", "#ecd49a", "sand", 1),
    TerrainView("yard", "#bdb0a4", "cobble", 2),
    TerrainView("track", "#cfa46c", "dirt", 2),
    TerrainView(
        "copse", "#4c9d5a", "grass", 4, True, (Look("🌲", size=1.9), Look("🌳", "#3f9a62", 1.8)), 0.8
    ),
    TerrainView("glass", "#7a58b8", "cracks", 4),
    TerrainView("rampart", "#a89888", "bricks", 6, solid=True),
    TerrainView("deck", "#b98552", "planks", 2),
]
STATS = [
    StatView("vigour", "❤️", "#ff6482", "most_vigour", "bar"),
    StatView("breath", "💧", "#5cc8ff", 50, "bar"),
    StatView("shells", "🐚", "gold"),
    StatView("errand", "🧭", show="text"),
]
HEALTHY = {"vigour": 80.0, "most_vigour": 80.0, "breath": 30.0}
FONT = Look(
    size=1.5,
    glow="#8fe0ff",
    paths=(("M15 55H85V90Q50 104 15 90Z", "#9a94ad"), ("M15 55Q50 36 85 55Q50 74 15 55Z", "#59c8f0")),
)
WORDS = Words(
    "thing",
    {
        "thing": Step(
            "What is it?", [Word("a kite", "Kite", "🪁", "deed"), Word("a drum", "Drum", "🥁", "deed")]
        ),
        "deed": Step("What does it do?", [Word("that sings", "Sings", "🎵", "manner")]),
        "manner": Step("How?", [Word(", softly", "Softly", "🪶")], optional=True),
    },
)


def terrain_at(x, y):
    def within(middle_x, middle_y, across, down):
        return ((x - middle_x) / across) ** 2 + ((y - middle_y) / down) ** 2 < 1

    choices = [
        (within(-11, 5, 5, 3.5), 1),
        (within(-11, 5, 6.6, 5), 2),
        (within(0, 0, 3.8, 2.8), 3),
        (5 <= x <= 8 and 3 <= y <= 5, 7 if y == 3 else 8),
        (within(11, -1, 4, 3), 6),
        (abs(x - math.sin(y * 0.6)) < 0.95, 4),
        (within(-9, -7, 6.5, 4) or abs(y) > 20, 5),
    ]
    return next((index for here, index in choices if here), 0)


def person(name, x, y, stats=HEALTHY, player=False, **features):
    look = Look(**{"skin": "#ffd9b8", "hair": "#e8683c", "cloth": "#5f6cf0"} | features)
    return EntityView(name.lower(), "soul", name, x, y, look, stats, player)


ME = person(
    "Ada", 0, 0, HEALTHY | {"shells": 12.0, "errand": "Find the font"}, True, hair_style="long", hat="wizard"
)
ENTITIES = [
    ME,
    person("Bo", 2, 1, skin="#8a5636", hair="#2c2238", hair_style="buns", cloth="#e0528a", hat="crown"),
    person("Cy", -8, -1, hair="#eeeef2", hair_style="beard", cloth="#3f9d6b"),
    EntityView("font", "artifact", "Old Font", -4, -2, FONT),
    EntityView("gate", "artifact", "Gate", 5, -3, Look("🚪", size=1.2)),
    EntityView("hearth", "thing", "Hearth", -2, 1, Look("🔥", glow="#ff9828")),
]


def full_state(now):
    chunks = [
        Chunk(x, y, [terrain_at(x * CHUNK + i % CHUNK, y * CHUNK + i // CHUNK) for i in range(CHUNK * CHUNK)])
        for x in range(-2, 3)
        for y in range(-2, 3)
    ]
    return State(now, [], True, PlaceView("lea", "The Lea", "🌞"), STATS, TERRAINS, chunks, ENTITIES)


def action(name, emoji="🪄", slot="bar", details=None, **parameters):
    schema = {"type": "object", "properties": parameters, "required": list(parameters)}
    return Action(name.lower(), name.lower(), name, f"{name} it.", schema, Look(emoji), slot, **details or {})


ACTIONS = [
    action("Stride", "🥾", "stick", way={"format": "direction"}),
    action("Amble", "👣", "ground", spot={"format": "tile"}),
    action("Font", "⛲", "wish", {"near": 2.0}, plea={"type": "string", "format": "wish"}),
    action("Hum", "🎵", details={"cooldown": 30.0}),
    action("Poke", "👉", details={"range": 4.0}, whom={"format": "entity"}),
    action("Dig", "⛏️", details={"range": 3.0}, where={"format": "tile"}),
    action("Puff", "💨", way={"format": "direction"}),
    action(
        "Brew", "🧪", kind={"enum": ["mint", "nettle"]}, cups={"type": "integer", "minimum": 1, "maximum": 9}
    ),
    action("Shout", "📣", words={"type": "string"}),
    action("Gate", "🚪", details={"near": 1.5}),
]
