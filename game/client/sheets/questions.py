"""Opens the right sheet for whatever a world needs to ask of its player."""

import math
from collections.abc import Callable
from functools import partial

from game.client.controls.acting import Acting, Question
from game.client.controls.parameters import Parameter, choice_label, parameters_of
from game.client.hud.master import can_wake, master_title
from game.client.sheets.card import Card, Choice
from game.client.sheets.composer import Composer
from game.client.sheets.menu import Menu, Option
from game.client.sheets.slider import Slider
from game.client.sheets.typing import Typing
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol import Action
from game.protocol.waking import ModelChoice
from game.protocol.wishing import Words


class Questions:
    def __init__(self, shell: Shell, visit: Visit) -> None:
        self._shell, self._visit = shell, visit
        self.acting = Acting(visit, self._ask)

    def describe(self, action: Action) -> None:
        def use() -> None:
            self._shell.close_sheets()
            self.acting.start(action)

        self._shell.open(Card(action, self._visit.view.stats, [Choice("Use", use)]))

    def offer(self, action: Action) -> Card:
        parameter = next(iter(parameters_of(action)), None)
        if parameter and parameter.kind == "choice":
            answer = partial(self.acting.answer, Question(action, parameter))
            choices = [Choice(choice_label(choice), partial(answer, choice)) for choice in parameter.choices]
        else:
            choices = [Choice("Accept", partial(self.acting.start, action))]
        forging = self._visit.forging
        granted = forging is not None and forging.stage == "granted"
        heading = "Your wish is granted!" if granted else "For you"
        card = Card(
            action, self._visit.view.stats, choices, heading, forging.source if forging and granted else ""
        )
        self._shell.open(card)
        return card

    def about_master(self) -> None:
        visit, shell, master = self._visit, self._shell, self._visit.master
        if master is None:
            return

        def choose_model(models: list[ModelChoice] | None) -> None:
            if models is not None:
                wake = partial(visit.command, "wake")
                options = [
                    Option(each.title, partial(wake, model=each.model), each.detail) for each in models
                ]
                note = f"{master.detail} Wishes are forged by a language model. Choose one.".strip()
                shell.open_once(Menu(shell.gui, master_title(master), options, note))

        if can_wake(visit):
            visit.fetch("models", list[ModelChoice], choose_model)
        else:
            about = "The Game Master is the language model that turns wishes into artifacts."
            which = (
                f"It is {master.model}." if master.model else "Wishes must wait until the host chooses one."
            )
            note = " ".join((about, which, master.detail))
            shell.open(Menu(shell.gui, master_title(master), [], note))

    def _ask(self, question: Question) -> None:
        shell, parameter = self._shell, question.parameter
        title, answer = (
            f"{question.action.name}: {parameter.title.lower()}",
            partial(self.acting.answer, question),
        )
        match parameter.kind:
            case "wish":
                self._visit.fetch("words", Words, partial(self._compose, parameter, answer))
            case "choice":
                options = [
                    Option(choice_label(choice), partial(answer, choice)) for choice in parameter.choices
                ]
                shell.open(Menu(shell.gui, title, options))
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

    def _compose(self, parameter: Parameter, wish: Callable[[str], None], words: Words | None) -> None:
        shell = self._shell

        def typed(text: str) -> None:
            shell.close_sheets()
            wish(text)

        def type_instead(text: str) -> None:
            shell.open(
                Typing(shell.gui, "Type your wish", typed, text=text, longest=parameter.longest, verb="Wish!")
            )

        if words:
            shell.open_once(Composer(words, wish, type_instead))
        elif self._visit.online:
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
