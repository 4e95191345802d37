"""Opens the right sheet for whatever a world needs to ask of its player."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from game.client.controls.acting import Acting, Question
from game.client.controls.parameters import Parameter, parameters_of
from game.client.sheets.cards import Cards
from game.client.sheets.composer import Composer
from game.client.sheets.master.home import about_master
from game.client.sheets.picker import Picker
from game.client.sheets.slider import Slider
from game.client.sheets.typing import Typing
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol.wishing import Words

# What a kiosk, which has no keyboard, offers in its place.
_WORDS = ("Hello!", "Thank you!", "Yes", "No", "Hooray!", "Boo!", "Follow me", "Goodbye")
_NUMBERS = (0, 1, 2, 3, 5, 10, 20, 50, 100)


class Questions:
    def __init__(self, shell: Shell, visit: Visit) -> None:
        self._shell, self._visit = shell, visit
        self.acting = Acting(visit, self._ask)
        self.cards = Cards(shell, visit, self.acting, self._reforge)
        self.describe = self.cards.describe
        self.reforging = ""
        """The artifact with which the soul is on its way to the well."""

    def about_master(self) -> None:
        about_master(self._shell, self._visit)

    def _reforge(self, artifact_id: str) -> None:
        for well in self._visit.in_slot("wish")[:1]:
            self.reforging = artifact_id
            self.acting.start(well)

    def _ask(self, question: Question) -> None:
        shell, parameter = self._shell, question.parameter
        title, answer = (
            f"{question.action.name}: {parameter.title.lower()}",
            partial(self.acting.answer, question),
        )

        def pick(choices: Sequence[object]) -> None:
            action = question.action
            heading = action.name if len(parameters_of(action)) == 1 else title
            shell.open(Picker(self._visit.view, heading, action.description, choices, answer))

        match parameter.kind:
            case "wish":
                base, self.reforging = self.reforging, ""
                self._visit.fetch("words", Words, partial(self._compose, parameter, answer, base))
            case "choice":
                pick(parameter.choices)
            case "number" if shell.kiosk:
                pick(sorted({int(max(parameter.low, min(n, parameter.high))) for n in _NUMBERS}))
            case "text" if shell.kiosk:
                pick([word[: parameter.longest] for word in _WORDS])
            case "slider":
                shell.open(Slider(shell.gui, title, parameter, answer))
            case "number":
                read = int if parameter.whole else float
                objection = partial(_not_a_number, parameter)
                shell.open(
                    Typing(shell.gui, title, lambda text: answer(read(text)), longest=15, objection=objection)
                )
            case _:
                shell.open(Typing(shell.gui, title, answer, longest=parameter.longest))

    def _compose(
        self, parameter: Parameter, wish: Callable[[str], None], base: str, words: Words | None
    ) -> None:
        shell = self._shell

        def typed(text: str) -> None:
            shell.close_sheets()
            wish(text)

        def type_instead(text: str) -> None:
            shell.open(
                Typing(shell.gui, "Type your wish", typed, text=text, longest=parameter.longest, verb="Wish!")
            )

        if words and words.refusal:
            self._visit.notify(words.refusal, "refused")
        elif words:
            composer = Composer(words, wish, None if shell.kiosk else type_instead)
            master = self._visit.master  # with none, the library can match only a simple wish
            composer.sentence.modest = master is None or master.state not in ("ready", "thinking")
            if base:
                composer.sentence.reforge(base)
            shell.open_once(composer)
        elif self._visit.online and not shell.kiosk:
            type_instead("")


def _not_a_number(parameter: Parameter, text: str) -> str:
    try:
        number = int(text) if parameter.whole else float(text)
    except ValueError:
        number = math.nan
    if not math.isfinite(number):
        return "Type a whole number." if parameter.whole else "Type a number."
    if number < parameter.low:
        return f"The least is {parameter.low:g}."
    return f"The most is {parameter.high:g}." if number > parameter.high else ""
