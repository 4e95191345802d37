"""Choosing a new world: the ready-made one, or one that the Game Master makes on a theme."""

from collections.abc import Callable
from functools import partial

from game.client.sheets.gallery import Exhibit, Gallery
from game.client.sheets.menu import Menu, Option
from game.client.sheets.typing import Typing
from game.client.shell import Shell
from game.protocol import Look
from game.protocol.creating import LONGEST_THEME

THEMES = {
    "Candy Kingdom": ("🍭", "Sweet, and not at all safe"),
    "Frozen North": ("❄️", "Ice, pines and long nights"),
    "Alien Planet": ("🪐", "Nothing here is from home"),
    "Coral Sea": ("🪸", "Life on the sea bed"),
    "Haunted Hollow": ("🎃", "Things that go bump"),
    "Ancient Egypt": ("🐫", "Sand, tombs and gold"),
    "Dinosaur Jungle": ("🦕", "Mind where you step"),
    "Volcano Isles": ("🌋", "Fire under your feet"),
    "Clockwork City": ("⚙️", "Everything ticks"),
}


def choose_new_world(shell: Shell, create: Callable[[str | None], None]) -> None:
    """`create` is given the theme, or None for the ready-made world."""
    options = [
        Option("Emberwick", partial(create, None), "A village and its story, ready to play.", bright=True),
        Option(
            "Let the Game Master make it",
            partial(_choose_theme, shell, create),
            "Watch a world appear around you. It needs a model: if none is awake, you are shown how.",
        ),
    ]
    shell.open(Menu(shell.gui, "New world", options))


def _choose_theme(shell: Shell, create: Callable[[str], None]) -> None:
    def objection(text: str) -> str:
        return "" if any(map(str.isalnum, text)) else "Give a few words, such as: a city in the clouds."

    def type_one() -> None:
        title = "What kind of world?"
        shell.open(
            Typing(shell.gui, title, create, longest=LONGEST_THEME, verb="Make it", objection=objection)
        )

    exhibits = [
        Exhibit(name, Look(emoji), name, partial(create, name), line)
        for name, (emoji, line) in THEMES.items()
    ]
    own = Exhibit("own", Look("✏️"), "Your own…", type_one, "Type a few words")
    shell.open(
        Gallery("Choose a theme", "It takes a few minutes, and you can play meanwhile.", [*exhibits, own])
    )
