"""All that the playing screen shows of wishes: charms, offers and the forge, in a column."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.art.shapes import BRIGHT
from game.client.canvas import Canvas, box
from game.client.hud.bar import Bar
from game.client.hud.charms import Charms
from game.client.hud.forge import ForgePanel
from game.client.hud.layout import Layout
from game.client.hud.status import portrait_plate
from game.client.sheets.bag import Bag
from game.client.sheets.card import Card, only_asks
from game.client.sheets.questions import Questions
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol import Action


class Well:
    def __init__(self, shell: Shell, visit: Visit, questions: Questions, wish: Callable[[], None]) -> None:
        self._shell, self._visit, self._questions = shell, visit, questions
        self.forge = ForgePanel(visit, wish, questions.about_master)
        self.charms = Charms(visit, questions.cards.charm)
        self._shown: set[str] = set()

    def update(self) -> None:
        """Each offer comes up once, when the player is not in the middle of something."""
        self.charms.update()
        self.forge.update()
        if not self._questions.acting.errand:
            self._questions.reforging = ""
        offers = {action.artifact_id: action for action in self._visit.in_slot("offer")}
        self._shown &= offers.keys()
        for sheet in self._shell.sheets:
            if (
                isinstance(sheet, Card)
                and sheet.action.slot == "offer"
                and sheet.action.artifact_id not in offers
            ):
                sheet.close()
        for artifact_id, action in offers.items():
            if artifact_id not in self._shown and not (self._shell.sheets or self._questions.acting.aiming):
                self._show(action)

    def open_bag(self, bar: Bar) -> None:
        self._shell.open(Bag(self._visit, bar, self._questions.cards.charm))

    def draw(self, canvas: Canvas, layout: Layout, top: float) -> None:
        column = FRect(layout.forge.left, top, layout.portrait.width, 0)
        top = self.charms.draw(canvas, column.left, top, column.width)
        for action in self._visit.in_slot("offer")[:1]:
            rect = box(column.width, 56, topleft=(column.left, top))
            label = f"{'💬' if only_asks(action) else '🎁'} {action.name}"
            canvas.button("offer", rect, partial(self._show, action), label=label, finish=BRIGHT)
            top = rect.bottom + 10
        if not self._questions.acting.aiming:  # it would hide targets
            below = portrait_plate(layout.portrait, self._visit.view.me, self._visit.view.stats).bottom + 5
            room = FRect(layout.forge.left, below, layout.forge.width, layout.forge.bottom - below)
            self.forge.draw(canvas, room, top)

    def _show(self, action: Action) -> None:
        cards = self._questions.cards
        self._shown |= {each.artifact_id for each in cards.rivals(action)}
        cards.offer(action)
