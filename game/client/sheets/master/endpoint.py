"""Entering another Ollama or an OpenAI-compatible endpoint, testing it, and picking one of its models."""

import re
from functools import partial

from pygame import FRect

from game.client.art.colors import LILAC, ROSE
from game.client.art.shapes import BRIGHT
from game.client.canvas import Canvas, box
from game.client.sheets.master.choosing import Models, wake
from game.client.sheets.master.roll import PITCH, draw_row
from game.client.sheets.menu import Menu, Option
from game.client.sheets.sheet import HEAD, Sheet
from game.client.sheets.typing import Typing
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol.waking import Findings, ModelChoice

_SERVICES = {
    "OpenAI": "https://api.openai.com/v1",
    "Claude": "https://api.anthropic.com/v1",
    "Gemini": "https://generativelanguage.googleapis.com/v1beta/openai",
    "DeepSeek": "https://api.deepseek.com/v1",
    "OpenRouter": "https://openrouter.ai/api/v1",
}
_PROMISE = "Testing costs nothing. Prompts go to this address, and its key to no other."


class Endpoint(Sheet):
    calm = True

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__()
        self.problem = ""
        self._shell, self._visit = shell, visit
        self._url = self._key = ""
        self._testing = False

    def draw(self, canvas: Canvas) -> None:
        plate = box(min(canvas.area.width - 24, 640), HEAD + 3 * PITCH + 156, center=canvas.area.center)
        self.draw_plate(
            canvas, plate, "Another endpoint", "An Ollama, or anything that speaks as OpenAI does."
        )
        service = next(
            (name for name, url in _SERVICES.items() if url == self._url), "Tap to choose a known one"
        )
        fields = (
            ("🏢", "Service", service, self._choose_service),
            ("🌐", "Address", self._url or "Such as box:11434 or http://box:8000/v1", self._type_url),
            ("🔑", "Key", "•" * 12 if self._key else "Only if it needs one", self._type_key),
        )
        rect = FRect(plate.left + 20, plate.top + HEAD, plate.width - 40, PITCH - 6)
        for emoji, name, value, tap in fields:
            draw_row(canvas, f"field/{name}", rect, tap, (emoji, name, value, ""))
            rect = rect.move(0, PITCH)
        note, at = self.problem or _PROMISE, (rect.left + 6, rect.top + 32)
        color = ROSE if self.problem else LILAC
        canvas.text(note, 15, color, face="regular", width=rect.width - 12, lines=3, midleft=at)
        button, test = (
            rect.move_to(bottom=plate.bottom - 20),
            self._test if self._url and not self._testing else None,
        )
        label = "Testing…" if self._testing else "Test it"
        canvas.button("option/Test it", button, test, label=label, finish=BRIGHT, size=20)
        self.draw_close(canvas, plate)

    def _choose_service(self) -> None:
        options = [Option(name, partial(self._set_url, url)) for name, url in _SERVICES.items()]
        self._shell.open(Menu(self._shell.gui, "Which service?", options, "These charge for each token."))

    def _type_url(self) -> None:
        self._shell.open(Typing(self._shell.gui, "The address", self._set_url, text=self._url))

    def _type_key(self) -> None:
        self._shell.open(Typing(self._shell.gui, "The key", self._set_key, longest=1000, secret=True))

    def _set_url(self, url: str) -> None:
        """A key that was meant for one machine must not follow the address to another."""
        if self._url and _machine(url) != _machine(self._url):
            self._key = ""
        self._url, self.problem = url, ""

    def _set_key(self, key: str) -> None:
        self._key, self.problem = key, ""

    def _test(self) -> None:
        self._testing, self.problem = True, ""
        self._visit.fetch("testEndpoint", Findings, self._tested, url=self._url, key=self._key)

    def _tested(self, found: Findings | None) -> None:
        shell, self._testing = self._shell, False
        if found is None or found.problem:
            self.problem = found.problem if found else "The test could not be run."
        elif self.open:
            hint, button = (
                f"{found.url} answers.",
                Option("Type a model's name", partial(self._type_name, found)),
            )
            shell.open(Models(self._visit, hint, found.models, shell.close_sheets, button))

    def _type_name(self, found: Findings) -> None:
        self._shell.open(
            Typing(self._shell.gui, "The model's name", partial(self._named, found), verb="Wake")
        )

    def _named(self, found: Findings, name: str) -> None:
        wake(self._visit, ModelChoice(f"{found.kind}:{name}@{found.url}", name, ""))
        self._shell.close_sheets()


def _machine(address: str) -> str:
    return re.sub(r"^\w+://|(:\d*)?(/.*)?$", "", address.strip().lower())
