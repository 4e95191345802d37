"""How the Game Master is, and for the host all that can be done about it."""

import math
from functools import partial

from pygame import FRect

from game.client.addon import MenuEntry
from game.client.art.colors import CREAM, LILAC, ROSE, VIOLET
from game.client.art.shapes import PLAIN
from game.client.canvas import Canvas, box
from game.client.hud.master import arrangements, bedtime, draw_budget, errand, master_emoji, master_title
from game.client.sheets.master.bedtime import Bedside
from game.client.sheets.master.choosing import Models, Offer
from game.client.sheets.master.codex import Codex
from game.client.sheets.master.endpoint import Endpoint
from game.client.sheets.master.requests import Requests
from game.client.sheets.master.waking_report import go_back, show_report
from game.client.sheets.menu import Menu, Option
from game.client.sheets.sheet import HEAD, Grid, Sheet
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol.waking import MasterState

_BUDGETS = (100_000, 500_000, 2_000_000, 10_000_000)
_CELL = (164, 118)
_NEWS = 132  # the height of what is said above the tiles


def about_master(shell: Shell, visit: Visit) -> None:
    """For a host with no model, the offer of one."""
    if visit.host and visit.master and (visit.master.state == "absent" or arrangements(visit).refused):
        offer(shell, visit)
    else:
        shell.open(Home(shell, visit))


def offer(shell: Shell, visit: Visit) -> None:
    shell.open(Offer(visit, partial(_show_models, shell, visit)))


def _show_models(shell: Shell, visit: Visit) -> None:
    another = Option("Another Ollama or endpoint", lambda: shell.open(Endpoint(shell, visit)))
    shell.open(Models(visit, "The best for this machine come first.", None, shell.close_sheets, another))


class Home(Sheet):
    calm = True

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__()
        self._shell, self._visit = shell, visit
        self._visitor = shell.kiosk is not None and not visit.host
        self._grid = Grid((132, 108), _CELL)

    def draw(self, canvas: Canvas) -> None:
        area, master = canvas.area, self._visit.master or MasterState("absent")
        tiles = self._tiles(master)
        rows = math.ceil(len(tiles) / 4)
        height = HEAD + _NEWS + rows * _CELL[1] + 14
        plate = box(
            min(area.width - 24, 4 * _CELL[0] + 30), min(area.height - 24, height), center=area.center
        )
        self.draw_plate(canvas, plate, master_title(master), master.model or "No model has been chosen.")
        self._draw_news(canvas, FRect(plate.left + 26, plate.top + HEAD, plate.width - 52, _NEWS), master)
        room = FRect(
            plate.left + 14, plate.top + HEAD + _NEWS, plate.width - 28, plate.height - HEAD - _NEWS - 14
        )
        for tile, cell in self._grid.arrange(canvas, room, tiles):
            face = canvas.plate(f"option/{tile.label}", cell.inflate(-10, -10), tile.choose, PLAIN, 18)
            canvas.emoji(tile.emoji, 40, (face.centerx, face.top + 32))
            canvas.text(
                tile.label, 15, width=face.width - 24, lines=2, center=(face.centerx, face.bottom - 28)
            )
        self.draw_close(canvas, plate)

    def _draw_news(self, canvas: Canvas, room: FRect, master: MasterState) -> None:
        kept, middle = arrangements(self._visit), room.top + 42
        canvas.emoji(master_emoji(master), 64, (room.left + 34, middle))
        color = ROSE if master.state == "failing" else CREAM
        at = room.left + 84, middle
        why = bedtime(self._visit).why if master.state in ("ready", "thinking") else ""
        news = f"It did not sleep. {why}" if why else _news(master)
        canvas.text(news, 15, color, face="regular", width=room.width - 84, lines=4, midleft=at)
        meter = FRect(room.left, room.top + 96, room.width / 2, 18)
        if master.progress is not None:
            canvas.meter(meter, master.progress, VIOLET)
            sizes = f"{master.progress * master.size / 1e6:,.0f} of {master.size / 1e6:,.0f} MB"
            figures = sizes if master.size else f"{master.progress:.0%}"
            figures += f" · {master.detail}" * master.learning
        elif kept.metered and not self._visitor:
            draw_budget(canvas, meter, kept)
            figures = f"{kept.spent:,} of {kept.budget:,} tokens today"
        else:
            return
        canvas.text(figures, 14, LILAC, width=meter.width - 12, midleft=(meter.right + 12, meter.centery))

    def _tiles(self, master: MasterState) -> list[MenuEntry]:
        shell, visit, kept = self._shell, self._visit, arrangements(self._visit)
        if self._visitor:
            return []
        codex = MenuEntry("📖", "The codex", lambda: shell.open(Codex(shell, visit)))
        if not visit.host:
            return [codex]
        wake, rest = partial(visit.command, "wake"), partial(visit.command, "rest")
        family = partial(visit.command, "arrange", family=not kept.family)
        pause = MenuEntry("⏸️", "Pause the download" if master.size else "Let it rest", rest)
        return [
            MenuEntry("🔮", "Choose a model", partial(_show_models, shell, visit)),
            *[MenuEntry("⏰", "Wake it", wake)] * (master.state == "asleep"),
            *[MenuEntry("🔁", "Try again now", wake)] * (master.state == "failing"),
            *self._sleep_tiles(master),
            *[pause] * (master.state not in ("absent", "asleep")),
            MenuEntry("🪙", "Token budget", self._choose_budget),
            MenuEntry(
                "🧸" if kept.family else "🙊", f"Family filter is {'on' if kept.family else 'off'}", family
            ),
            MenuEntry("🔍", "Requests", lambda: shell.open(Requests(visit))),
            codex,
            *[MenuEntry("🔑", "Forget my keys", self._forget_keys)] * bool(kept.keys),
        ]

    def _sleep_tiles(self, master: MasterState) -> list[MenuEntry]:
        shell, visit, state = self._shell, self._visit, bedtime(self._visit)
        sleep = MenuEntry("🌙", "Sleep and learn", lambda: shell.open(Bedside(visit, shell.close_sheets)))
        if state.stage == "drowsy":
            sleep = MenuEntry("☕", "Keep it awake", partial(visit.command, "stayAwake"))
        unasked = MenuEntry(
            "🌛", "Stop sleeping by itself", partial(visit.command, "sleepByItself", on=False)
        )
        return [
            *[sleep] * (not master.learning),
            *[unasked] * state.by_itself,
            *[MenuEntry("☀️", "Waking report", partial(show_report, shell, visit))] * state.reported,
            *[MenuEntry("↩️", "Go back to the old model", partial(go_back, visit))] * bool(state.before),
        ]

    def _choose_budget(self) -> None:
        kept, arrange = arrangements(self._visit), partial(self._visit.command, "arrange")
        options = [
            Option(f"{budget:,} a day", partial(arrange, budget=budget), bright=budget == kept.budget)
            for budget in _BUDGETS
        ]
        note = (
            f"For a model on another machine, or one that takes a key. Today {kept.spent:,} have been used."
        )
        self._shell.open(Menu(self._shell.gui, "Token budget", options, note))

    def _forget_keys(self) -> None:
        forget = Option("Forget them", partial(self._visit.command, "forgetKeys"), bright=True)
        note = "They are deleted from this machine, and a model that needs one is let go."
        self._shell.open(Menu(self._shell.gui, "Forget my keys?", [forget], note))


def _news(master: MasterState) -> str:
    match master.state:
        case "absent":
            return (
                "A language model turns wishes into artifacts. Until one is woken, the library grants them."
            )
        case "loading" if master.size:
            return "Play on meanwhile. If you pause or leave, the download goes on from here next time."
        case "loading":
            return f"{master.detail.capitalize()}…"
        case "asleep" if master.learning:
            return (
                "It is learning from the tools that it has made. The world plays on: a wish can wait for it, "
                "or take what the library has. Waking it early loses nothing but time."
            )
        case "thinking":
            return f"It is at work. {errand(master.detail)}".strip()
        case "failing":
            return f"{master.detail} It is tried again by itself."
    return master.detail or "It is waiting for a wish."
