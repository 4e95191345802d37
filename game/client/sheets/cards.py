"""Which card an artifact, a charm or an offer gets, and what its buttons do."""

from collections.abc import Callable
from functools import partial
from typing import Any

from game.client.controls.acting import Acting, Question
from game.client.controls.parameters import Parameter, choice_label, parameters_of
from game.client.sheets.card import Card, Choice, only_asks
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol import Action, Result
from game.protocol.wishing import Charm, Making

_MATCH, _GIFT = "open_match", "open_gift"  # the tools of the Game Master's own offers
_HINTS = {
    "forge another": "same wish, no cost",
    "wish again": "have your wish back",
    "forge it later": "the well keeps your wish",
    "no thanks": "spend no wish",
}


class Cards:
    def __init__(self, shell: Shell, visit: Visit, acting: Acting, reforge: Callable[[str], None]) -> None:
        self._shell, self._visit, self._acting, self._reforge = shell, visit, acting, reforge

    def describe(self, action: Action) -> None:
        self._open(action, [Choice("Use", self._leaving(partial(self._acting.start, action)))])

    def charm(self, charm: Charm) -> None:
        wear = partial(self._visit.command, "wear", artifactId=charm.action.artifact_id, worn=not charm.worn)
        label, hint = ("Take it off", "it stays in your bag") if charm.worn else ("Put it on", "")
        self._open(charm.action, [Choice(label, wear, hint)]).making = Making("", charm.when)

    def offer(self, action: Action, *, unasked: bool = True) -> Card:
        parameter = next(iter(parameters_of(action)), None)
        if parameter and parameter.kind == "choice":
            # A visitor's wishes end with the visit, so a kiosk cannot keep one for later.
            useless = (_MATCH, "forge it later") if self._shell.kiosk else None
            offered = [choice for choice in parameter.choices if (action.tool_name, choice) != useless]
            choices = [self._answer(action, parameter, choice) for choice in offered]
        else:
            choices = [Choice("Accept", partial(self._acting.start, action))]
        matched = action.tool_name == _MATCH
        heading = "What do you say?" if only_asks(action) else "For you"
        if action.tool_name == _GIFT:
            heading = "Your wish is granted!"
        elif matched:
            heading = "The nearest in the library" if action.effects else "Nothing in the library fits"
        card = self._open(action, choices, heading, unasked=unasked)
        if matched and action.effects:
            forging = self._visit.forging
            why = forging.note if forging and forging.offered else ""
            price = "Taking one" if self._shell.kiosk else "Taking one, or leaving your wish in the well,"
            card.note = f"{why} {price} spends a wish.".strip()
            card.rivals = [(each, partial(self._turn_to, each)) for each in self.rivals(action)]
        return card

    def rivals(self, action: Action) -> list[Action]:
        """The offers that are answered together with this one, itself included."""
        offers = self._visit.in_slot("offer")
        return (
            [each for each in offers if each.tool_name == _MATCH] if action.tool_name == _MATCH else [action]
        )

    def _turn_to(self, action: Action) -> None:
        self.offer(action, unasked=False)

    def _answer(self, action: Action, parameter: Parameter, choice: Any) -> Choice:
        answer: Callable[[], None] = partial(self._acting.answer, Question(action, parameter), choice)
        if (action.tool_name, choice) == (_GIFT, "wish again"):
            answer = partial(self._visit.perform, action, {parameter.name: choice}, self._back_to_the_words)
        own = action.tool_name in (_MATCH, _GIFT)
        return Choice(choice_label(choice), answer, _HINTS.get(str(choice), "") * own)

    def _back_to_the_words(self, result: Result) -> None:
        """One who has wandered off is not marched back."""
        for well in self._visit.in_slot("wish")[:1]:
            if result.success and self._visit.is_near(well):
                self._acting.start(well)

    def _open(
        self, action: Action, choices: list[Choice], heading: str = "", *, unasked: bool = False
    ) -> Card:
        card = Card(action, self._visit.view.stats, choices, heading, unasked=unasked)

        def learn(making: Making | None) -> None:
            card.making = making or card.making
            if making and making.wished and action.slot != "offer" and self._visit.in_slot("wish"):
                reforge = self._leaving(partial(self._reforge, action.artifact_id))
                card.choices = [*choices, Choice("⚒️ Reforge", reforge, "with a further wish")]

        if action.near is None and action.slot in ("bar", "offer") and action.how not in ("", "ready-made"):
            self._visit.fetch("making", Making, learn, artifactId=action.artifact_id)
        self._shell.open(card)
        return card

    def _leaving(self, then: Callable[[], None]) -> Callable[[], None]:
        def both() -> None:
            self._shell.close_sheets()
            then()

        return both
