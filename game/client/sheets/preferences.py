"""The settings sheet."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.art.colors import CREAM, GOLD, INK, LILAC, MINT
from game.client.art.shapes import INSET, PAPER, PLAIN, VEIL, Finish, sign
from game.client.canvas import TARGET, Canvas, box
from game.client.motion import Point
from game.client.sheets.menu import Menu, Option
from game.client.sheets.sheet import HEAD, Sheet
from game.client.shell import Shell

_SWITCHES = {
    "ambience": ("🎶", "Music and ambience"),
    "full_screen": ("🖥️", "Full screen"),
    "reduced_motion": ("🐢", "Reduced motion"),
    "show_hints": ("💡", "Show hints"),
    "show_names": ("🏷️", "Show names"),
    "show_stick": ("🕹️", "Show the stick"),
    "show_minimap": ("🗺️", "Show the minimap"),
}
_PATIENCES = (15, 30, 60, 120, 300)
_PITCH, _GAP = 74, 10
_ABOUT_KIOSKS = (
    "The game fills the screen for one visitor after another, each with a fresh soul. Only a PIN, which you "
    "choose next, leads out again. Visitors change the world that is open, or else the one last played."
)
Row = Callable[[Canvas, FRect], None]


class Preferences(Sheet):
    calm = True

    def __init__(self, shell: Shell) -> None:
        super().__init__()
        self._shell, self._settings = shell, shell.settings

    def draw(self, canvas: Canvas) -> None:
        kiosk = self._shell.kiosk is not None
        names = [name for name in _SWITCHES if not (kiosk and name == "full_screen")]
        rows: list[Row] = [partial(self._draw_switch, name) for name in names]
        rows.append(self._draw_patience if kiosk else self._draw_kiosk)
        columns = 1 if canvas.upright else 2
        height = HEAD + (1 + -(-len(rows) // columns)) * _PITCH + 12
        plate = box(min(canvas.area.width - 24, 160 + 380 * columns), height, center=canvas.area.center)
        self.draw_plate(canvas, plate, "Settings", "They are kept as you change them.")
        line = FRect(plate.left + 20, plate.top + HEAD, plate.width - 40, _PITCH - _GAP)
        self._draw_volume(canvas, line)
        pitch = (line.width + _GAP) / columns
        for index, draw in enumerate(rows):
            row, column = divmod(index, columns)
            draw(
                canvas,
                FRect(line.left + column * pitch, line.top + (row + 1) * _PITCH, pitch - _GAP, line.height),
            )
        self.draw_close(canvas, plate)

    def _draw_volume(self, canvas: Canvas, rect: FRect) -> None:
        volume = self._settings.volume
        canvas.panel(rect, VEIL)
        _label(canvas, rect, "🔊" if volume else "🔇", f"Volume {volume:.0%}" if volume else "Silent")
        less = box(TARGET, TARGET, midleft=(rect.left + 196, rect.centery - 1))
        more = less.move_to(right=rect.right - 8)
        track = FRect(less.right + 20, rect.centery - 9, more.left - less.right - 40, 18)
        canvas.button("volume/less", less, partial(self._set_volume, volume - 0.1), mark="minus")
        canvas.button("volume/more", more, partial(self._set_volume, volume + 0.1), mark="plus")
        canvas.meter(track, volume, GOLD)
        canvas.panel(box(30, 30, center=(track.left + volume * track.width, track.centery)), PAPER, 15)

        def slide(pixel: Point) -> None:
            self._set_volume((pixel[0] / canvas.scale - track.left) / track.width)

        canvas.zone("volume", track.inflate(30, 46), press=slide, drag=slide)

    def _draw_switch(self, name: str, canvas: Canvas, rect: FRect) -> None:
        on = getattr(self._settings, name)
        face = canvas.plate(f"setting/{name}", rect, partial(self._flip, name), VEIL, 16)
        _label(canvas, face, *_SWITCHES[name])
        track = box(72, 38, midright=(face.right - 14, face.centery))
        canvas.panel(track, Finish.of(MINT) if on else INSET, 19)
        knob = box(30, 30, center=(track.centerx + (17 if on else -17), track.centery - 1))
        canvas.panel(knob, PAPER if on else PLAIN, 15)
        canvas.put(sign("tick" if on else "close", canvas.px(17), INK if on else LILAC), center=knob.center)

    def _draw_kiosk(self, canvas: Canvas, rect: FRect) -> None:
        shell = self._shell
        options = [
            Option("Choose a PIN, and start", shell.start_kiosk, bright=True),
            Option("Not now", lambda: None),
        ]
        ask = partial(shell.open, Menu(shell.gui, "Run as a kiosk?", options, _ABOUT_KIOSKS))
        face = canvas.plate("setting/kiosk", rect, ask, VEIL, 16)
        _label(canvas, face, "🎪", "Run as a kiosk…")
        canvas.put(sign("right", canvas.px(24), CREAM), center=(face.right - 34, face.centery))

    def _draw_patience(self, canvas: Canvas, rect: FRect) -> None:
        seconds = self._settings.kiosk_patience
        longer = next((each for each in _PATIENCES if each > seconds), _PATIENCES[0])
        face = canvas.plate("setting/patience", rect, partial(self._set, "kiosk_patience", longer), VEIL, 16)
        _label(canvas, face, "⏳", "Wait for a touch")
        canvas.text(f"{seconds} s", 19, GOLD, midright=(face.right - 20, face.centery))

    def _flip(self, name: str) -> None:
        if name == "show_hints":
            self._settings.lessons.clear()
        self._set(name, not getattr(self._settings, name))

    def _set_volume(self, volume: float) -> None:
        if (volume := round(min(max(volume, 0.0), 1.0), 1)) != self._settings.volume:
            self._set("volume", volume)
            self._shell.speaker.play("chime")

    def _set(self, name: str, value: object) -> None:
        setattr(self._settings, name, value)
        self._shell.save_settings()


def _label(canvas: Canvas, rect: FRect, emoji: str, text: str) -> None:
    canvas.emoji(emoji, 32, (rect.left + 32, rect.centery))
    canvas.text(text, 18, midleft=(rect.left + 62, rect.centery))
