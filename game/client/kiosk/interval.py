"""What a kiosk shows while it has no world to show."""

from game.client.art.colors import GOLD, LILAC
from game.client.art.shapes import FRAME
from game.client.canvas import Canvas, box
from game.client.kiosk.attract import draw_operator_button
from game.client.shell import Scene, Shell
from game.client.title.banner import draw_banner, draw_landscape


class Interval(Scene):
    calm = True

    def __init__(self, shell: Shell, note: str = "") -> None:
        self._shell, self._note = shell, note or "The world is being woken."

    def draw(self, canvas: Canvas) -> None:
        if self._shell.sheets:
            draw_landscape(canvas)
            return
        room = draw_banner(canvas).buttons
        plate = box(room.width, 220, center=room.center)
        canvas.panel(plate, FRAME, 24)
        canvas.emoji("🔧", 44, (plate.centerx, plate.top + 42))
        canvas.text("Back in a moment", 26, GOLD, midtop=(plate.centerx, plate.top + 72))
        canvas.text(
            self._note,
            15,
            LILAC,
            face="regular",
            width=plate.width - 40,
            lines=4,
            center=(plate.centerx, plate.top + 160),
        )
        draw_operator_button(canvas, self._shell)
