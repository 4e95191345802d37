"""The director in the window: its banner for everyone, and the host's way of instructing it."""

from collections import deque
from functools import partial

from pygame import FRect

from game.client.addon import Addon, Badge, MenuEntry
from game.client.art.colors import CREAM, GOLD, LILAC
from game.client.art.shapes import FRAME
from game.client.canvas import Canvas
from game.client.controls.acting import Acting
from game.client.hud.layout import Layout
from game.client.sheets.composer import Composer
from game.client.sheets.menu import Menu, Option
from game.client.sheets.typing import Typing
from game.client.shell import Shell
from game.client.stage.stage import Stage
from game.client.visit import Visit
from game.protocol.directing import BANNER, DIRECTION, LONGEST_INSTRUCTION, Banner, Desk, Direction

_SECONDS = 10.0
_ARRIVES = 0.3
_TITLE = "Direct the Game Master"


class _Instruction(Composer):
    invitation = "Tap the pictures to tell the Game Master what to do"
    ready = "Your instruction is ready"
    verb = "Do it!"


class Directing(Addon):
    def __init__(self, shell: Shell, visit: Visit, stage: Stage, acting: Acting) -> None:
        super().__init__(shell, visit, stage, acting)
        self.banners: deque[Banner] = deque(maxlen=3)
        self._shown_for = 0.0
        self._under_way: list[Direction] = []

    def entries(self) -> list[MenuEntry]:
        return [
            MenuEntry(
                "🎬", "Direct the story", partial(self.visit.fetch, "desk", Desk, self._open), host=True
            )
        ]

    def badges(self) -> list[Badge]:
        return [Badge("direction", "🎬", f"“{each.instruction}” …") for each in self._under_way[:1]]

    def update(self, seconds: float) -> None:
        self.banners.extend(self.visit.take(BANNER, Banner))
        if self.banners and not self.shell.sheets:  # it waits until it can be seen
            self._shown_for += seconds
            if self._shown_for > _SECONDS:
                self._dismiss()
        for news in self.visit.take(DIRECTION, Direction):
            self._under_way = [each for each in self._under_way if each.instruction != news.instruction]
            if news.stage in ("waiting", "thinking"):
                self._under_way.append(news)
            else:
                self._answer(news)
        if not self.visit.online:
            self._under_way = []

    def draw(self, canvas: Canvas, layout: Layout) -> None:
        if not self.banners:
            return
        banner, room = self.banners[0], layout.banner
        width = room.width - 88
        rows = [
            canvas.words(text, canvas.type(size, color, face), width, lines)  # type: ignore[arg-type]
            for text, size, color, face, lines in (
                (banner.because, 12, LILAC, "regular", 1),
                (banner.title or "The Game Master", 19, GOLD, "bold", 1),
                (banner.text, 14, CREAM, "regular", 3),
            )
            if text
        ]
        height = max(72, sum(row.height for row in rows) / canvas.scale + 20)
        rise = 24 * max(0.0, 1 - self._shown_for / _ARRIVES) * canvas.lively
        rect = FRect(room.left, room.top - rise, room.width, height)
        face = canvas.plate("banner", rect, self._dismiss, FRAME, 22)
        canvas.emoji(banner.emoji, 46, (face.left + 40, face.centery))
        top = face.top + 9
        for row in rows:
            top = canvas.put(row, topleft=(face.left + 74, top)).bottom

    def _dismiss(self) -> None:
        if self.banners:
            self.banners.popleft()
        self._shown_for = 0.0

    def _open(self, desk: Desk | None) -> None:
        if desk is None:
            return
        shell = self.shell
        rest = partial(self.visit.command, "restDirector", resting=not desk.resting)
        options = [
            Option(
                "Choose from pictures",
                lambda: shell.open(_Instruction(desk.words, self._send, self._type)),
                bright=True,
            ),
            Option("Type an instruction", partial(self._type, "")),
            Option("Let it act unasked" if desk.resting else "Stop it acting unasked", rest),
        ]
        by_itself = (
            "It does nothing unasked." if desk.resting else "It also acts unasked, about once a minute."
        )
        shell.open_once(Menu(shell.gui, _TITLE, options, f"Tell it what to make, find or move. {by_itself}"))

    def _type(self, text: str) -> None:
        shell = self.shell
        shell.open(
            Typing(shell.gui, _TITLE, self._send, text=text, longest=LONGEST_INSTRUCTION, verb="Do it!")
        )

    def _send(self, text: str) -> None:
        self.shell.close_sheets()
        self.visit.command("instruct", text=text)

    def _answer(self, news: Direction) -> None:
        """What changed the world has a banner of its own."""
        if news.stage == "refused":
            self.visit.notify(news.answer, "refused")
        elif not any(banner.text == news.answer for banner in self.banners):
            self.banners.append(Banner("🎬", "", news.answer, news.instruction))
