"""Choosing a model: one offer with its size, or a list of all that are to be had."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import FRect

from game.client.art.colors import LILAC
from game.client.art.shapes import BRIGHT, PAPER
from game.client.canvas import TARGET, Canvas, box
from game.client.sheets.master.roll import PITCH, Roll, draw_row
from game.client.sheets.menu import Option
from game.client.sheets.sheet import HEAD, Sheet
from game.client.visit import Visit
from game.protocol.waking import ModelChoice

_ABOUT = "It is a language model that turns wishes into artifacts, and keeps the world changing."
_MARKS = {"ollama": "🦙", "openai": "🌐"}


def wake(visit: Visit, choice: ModelChoice) -> None:
    visit.command("wake", model=choice.model)
    if choice.size:
        visit.notify("Play on: the Game Master wakes when the download ends.", "done")


def gigabytes(size: float) -> str:
    return f"{size / 1e9:.1f} GB"


class Offer(Sheet):
    """The best model for this machine, one tap away. However it is left, it does not come unasked again."""

    calm = True

    def __init__(self, visit: Visit, choice: ModelChoice, others: Callable[[], None], why: str = "") -> None:
        """`why` says what became of the model that was tried before."""
        super().__init__()
        self.choice, self.why = choice, why
        self._visit, self._others = visit, others

    def close(self) -> None:
        if self.open:
            self._visit.command("arrange", offered=True)
        super().close()

    def draw(self, canvas: Canvas) -> None:
        plate, choice = box(min(canvas.area.width - 24, 600), 420, center=canvas.area.center), self.choice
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
        label = "Wake the Game Master" + f" ({gigabytes(choice.size)})" * bool(choice.size)
        button, then = (
            FRect(left, card.bottom + 16, width, 68),
            self.closing(partial(wake, self._visit, choice)),
        )
        canvas.button("option/Wake the Game Master", button, then, label=label, finish=BRIGHT, size=21)
        later = FRect(left, button.bottom + 12, width / 2 - 6, TARGET + 4)
        canvas.button("option/Later", later, self.close, label="Later")
        others = later.move_to(right=button.right)
        canvas.button("option/Other models", others, self.closing(self._others), label="Other models")


class Models(Sheet):
    calm = True

    def __init__(
        self,
        visit: Visit,
        hint: str,
        choices: Sequence[ModelChoice],
        chosen: Callable[[], None],
        button: Option,
    ) -> None:
        super().__init__()
        self.choices = choices
        self._visit, self._hint, self._chosen, self._button = visit, hint, chosen, button
        self._roll = Roll()

    def draw(self, canvas: Canvas) -> None:
        area, foot = canvas.area, TARGET + 30
        height = HEAD + max(1, len(self.choices)) * PITCH + foot
        plate = box(min(area.width - 24, 680), min(area.height - 24, 900, height), center=area.center)
        self.draw_plate(canvas, plate, "Choose a model", self._hint)
        room = FRect(plate.left + 20, plate.top + HEAD, plate.width - 40, plate.height - HEAD - foot + 1)
        for index, rect in self._roll.arrange(canvas, room, len(self.choices)):
            choice = self.choices[index]
            mark = "📥" if choice.size else _MARKS.get(choice.model.partition(":")[0], "💻")
            in_use = (
                self._visit.master is not None and choice.model.split("@http")[0] == self._visit.master.model
            )
            words = mark, choice.title, choice.detail, "chosen" * in_use
            draw_row(canvas, f"model/{choice.title}", rect, partial(self._choose, choice), words)
        if not self.choices:
            canvas.text("It lists no chat models.", 16, LILAC, face="regular", center=room.center)
        rect, button = box(340, TARGET, midbottom=(plate.centerx, plate.bottom - 18)), self._button
        canvas.button(f"option/{button.label}", rect, button.choose, label=button.label)
        self.draw_close(canvas, plate)

    def _choose(self, choice: ModelChoice) -> None:
        wake(self._visit, choice)
        self._chosen()
