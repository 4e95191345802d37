"""Choosing a model: one offer with its size, or a list of all that are to be had."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.client.art.colors import LILAC
from game.client.art.shapes import BRIGHT, PAPER
from game.client.canvas import TARGET, Canvas, box
from game.client.hud.master import arrangements
from game.client.sheets.master.roll import PITCH, Roll, draw_row
from game.client.sheets.menu import Option
from game.client.sheets.sheet import HEAD, Sheet
from game.client.visit import Visit
from game.protocol.waking import ModelChoice, public_name

_ABOUT = "It is a language model that turns wishes into artifacts, and keeps the world changing."
_LOOKING = "Looking for models…"
_MARKS = {"ollama": "🦙", "openai": "🌐"}


def wake(visit: Visit, choice: ModelChoice) -> None:
    visit.command("wake", model=choice.model)
    if choice.size:
        visit.notify("Play on: the Game Master wakes when the download ends.", "done")


class Offer(Sheet):
    """The best model for this machine, one tap away. However it is left, it does not come unasked again."""

    calm = True

    def __init__(self, visit: Visit, others: Callable[[], None]) -> None:
        super().__init__()
        self.choice: ModelChoice | None = None
        self.why = visit.master.detail if visit.master and arrangements(visit).refused else ""
        """What became of the model that was tried before."""
        self._visit, self._others = visit, others
        visit.fetch("models", list[ModelChoice], self._found)

    def close(self) -> None:
        if self.open and self._visit.online:
            self._visit.command("arrange", offered=True)
        super().close()

    def draw(self, canvas: Canvas) -> None:
        plate = box(min(canvas.area.width - 24, 600), 420, center=canvas.area.center)
        choice = self.choice or ModelChoice("", _LOOKING, "")
        title = "That model is not to be had" if self.why else "This world has no Game Master yet"
        self.draw_plate(canvas, plate, title, "You can play on while it downloads." * bool(choice.size))
        left, width = plate.left + 24, plate.width - 48
        canvas.emoji("🔮", 64, (left + 36, plate.top + HEAD + 38))
        at = left + 86, plate.top + HEAD + 38
        canvas.text(self.why or _ABOUT, 16, face="regular", width=width - 86, lines=4, midleft=at)
        card = FRect(left, plate.top + HEAD + 94, width, 76)
        canvas.panel(card, PAPER, 16)
        canvas.text(choice.title, 19, PAPER.words, width=width - 20, midtop=(card.centerx, card.top + 11))
        at = card.centerx, card.top + 42
        canvas.text(choice.detail, 15, PAPER.words, face="regular", width=width - 20, midtop=at)
        label = "Wake the Game Master" + f" ({choice.size / 1e9:.1f} GB)" * bool(choice.size)
        button = FRect(left, card.bottom + 16, width, 68)
        then = self.closing(partial(wake, self._visit, choice)) if self.choice else None
        canvas.button("option/Wake the Game Master", button, then, label=label, finish=BRIGHT, size=21)
        later = FRect(left, button.bottom + 12, width / 2 - 6, TARGET + 4)
        canvas.button("option/Later", later, self.close, label="Later")
        others = later.move_to(right=button.right)
        canvas.button("option/Other models", others, self.closing(self._others), label="Other models")

    def _found(self, choices: list[ModelChoice] | None) -> None:
        if choices:
            self.choice = choices[0]
        else:
            super().close()


class Models(Sheet):
    calm = True

    def __init__(
        self,
        visit: Visit,
        hint: str,
        choices: Sequence[ModelChoice] | None,
        chosen: Callable[[], None],
        button: Option,
    ) -> None:
        """With no `choices`, the server is asked for them."""
        super().__init__()
        self.choices, self._looking = choices or (), choices is None
        self._visit, self._hint, self._chosen, self._button = visit, hint, chosen, button
        self._roll = Roll()
        if choices is None:
            visit.fetch("models", list[ModelChoice], self._found)

    def draw(self, canvas: Canvas) -> None:
        area, foot = canvas.area, TARGET + 30
        height = HEAD + max(5, len(self.choices)) * PITCH + foot
        plate = box(min(area.width - 24, 680), min(area.height - 24, 900, height), center=area.center)
        self.draw_plate(canvas, plate, "Choose a model", self._hint)
        room = FRect(plate.left + 20, plate.top + HEAD, plate.width - 40, plate.height - HEAD - foot + 1)
        for index, rect in self._roll.arrange(canvas, room, len(self.choices)):
            choice = self.choices[index]
            mark = "📥" if choice.size else _MARKS.get(choice.model.partition(":")[0], "💻")
            in_use = self._visit.master is not None and public_name(choice.model) == self._visit.master.model
            words = mark, choice.title, choice.detail, "chosen" * in_use
            draw_row(canvas, f"model/{choice.title}", rect, partial(self._choose, choice), words)
        if not self.choices:
            nothing = _LOOKING if self._looking else "No chat model is listed."
            canvas.text(nothing, 16, LILAC, face="regular", center=room.center)
        rect, button = box(340, TARGET, midbottom=(plate.centerx, plate.bottom - 18)), self._button
        canvas.button(f"option/{button.label}", rect, button.choose, label=button.label)
        self.draw_close(canvas, plate)

    def _found(self, choices: list[ModelChoice] | None) -> None:
        self.choices, self._looking = choices or (), False

    def _choose(self, choice: ModelChoice) -> None:
        wake(self._visit, choice)
        self._chosen()
