"""What a host tells its friends, who has come, and removing one of them."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from game.client.art.colors import CREAM, GOLD, LILAC, ROSE
from game.client.art.shapes import BRIGHT
from game.client.canvas import TARGET, Canvas, box
from game.client.sheets.pages import PAGER, Pages, Row, paragraph
from game.client.sheets.sheet import HEAD, Sheet
from game.client.shell import Shell
from game.client.visit import Visit
from game.protocol import Result
from game.protocol.friends import Invitation, Invited

_SIDE, _FOOT, _CODE = 26, TARGET + 32, 96
_NO_NETWORK = "This machine is on no network. Connect it, and its address will appear here."


def spaced(code: str) -> str:
    return f"{code[:3]} {code[3:]}"


class Friends(Sheet):
    calm = True

    def __init__(self, shell: Shell, visit: Visit) -> None:
        super().__init__()
        self._shell, self._visit = shell, visit
        self._pages = Pages()
        self.complaint = ""

    def let_in(self) -> None:
        def answered(result: Result) -> None:
            self.complaint = result.message

        self._visit.ask("openToFriends", answered)

    def draw(self, canvas: Canvas) -> None:
        invitation = self._visit.latest("invitation", Invitation) or Invitation(False)
        area, width = canvas.area, min(canvas.area.width - 24, 660)
        rows = self._rows(canvas, width - 2 * _SIDE, invitation)
        height = min(area.height - 24, 900, HEAD + sum(row.height for row in rows) + _FOOT + 1)
        plate = box(width, height, center=area.center)
        if invitation.open:
            how = f"On this network, they tap Join a world, then {invitation.name}, then this code."
            self.draw_plate(canvas, plate, "🤝 Open to friends", how)
        else:
            self.draw_plate(canvas, plate, "🤝 Friends", "Only this machine can join.")
        room = FRect(plate.left + _SIDE, plate.top + HEAD, width - 2 * _SIDE, height - HEAD - _FOOT)
        foot = box(PAGER, TARGET, bottomleft=(plate.left + 20, plate.bottom - 20))
        self._pages.draw(canvas, room, rows, foot)
        label, tap = ("Done", self.close) if invitation.open else ("Open to friends", self.let_in)
        button = box(230, TARGET, bottomright=(plate.right - 20, foot.bottom))
        canvas.button(f"option/{label}", button, tap, label=label, finish=BRIGHT)
        self.draw_close(canvas, plate)

    def _rows(self, canvas: Canvas, width: float, invitation: Invitation) -> list[Row]:
        rows = [paragraph(canvas, width, self.complaint, 16, ROSE, mark="⚠️")] if self.complaint else []
        if invitation.open:
            rows.append(Row(_CODE + 44, partial(_draw_code, invitation)))
            if hint := invitation.hint if invitation.addresses else _NO_NETWORK:
                rows.append(paragraph(canvas, width, hint, 14, LILAC))
            rows.append(Row(TARGET + 16, partial(self._draw_choices, invitation)))
        rows += [Row(TARGET + 8, partial(self._draw_guest, each)) for each in invitation.visitors]
        return rows if invitation.visitors else [*rows, paragraph(canvas, width, "No guest is here.", 16)]

    def _draw_choices(self, invitation: Invitation, canvas: Canvas, rect: FRect) -> None:
        choices: dict[str, Callable[[], None]] = {
            "Add a kiosk": partial(self._show_kiosk_code, invitation),
            "Close to friends": partial(self._visit.command, "closeToFriends"),
        }
        for index, (label, tap) in enumerate(choices.items()):
            button = box(rect.width / 2 - 6, TARGET, midleft=rect.midleft).move(
                index * (rect.width / 2 + 6), 0
            )
            canvas.button(f"option/{label}", button, tap, label=label)

    def _show_kiosk_code(self, invitation: Invitation) -> None:
        note = (
            "Start the other machine as a kiosk that joins this world, tap its padlock, and enter this code. "
            "Keep it from your guests: a kiosk gives each of its visitors a fresh soul, with fresh wishes."
        )
        self._shell.tell(f"Kiosk code: {spaced(invitation.kiosk_code)}", note)

    def _draw_guest(self, guest: Invited, canvas: Canvas, rect: FRect) -> None:
        where = "On this machine" if guest.address.startswith("127.") else f"Playing from {guest.address}"
        canvas.text(guest.name, 18, width=rect.width - 150, topleft=(rect.left, rect.top + 6))
        canvas.text(
            where if guest.address else "Away",
            13,
            LILAC,
            face="regular",
            topleft=(rect.left, rect.top + 32),
        )
        button = box(130, TARGET, midright=rect.midright)
        canvas.button(f"remove/{guest.soul}", button, partial(self._confirm, guest), label="Remove")

    def _confirm(self, guest: Invited) -> None:
        remove = partial(self._visit.command, "removeGuest", soul=guest.soul)
        note = (
            "They can never play this soul again. The code changes; other friends will not need the new one."
        )
        self._shell.confirm(f"Remove {guest.name}?", note, stay="Let them stay", go="Remove", then=remove)


def _draw_code(invitation: Invitation, canvas: Canvas, rect: FRect) -> None:
    canvas.text(spaced(invitation.code), 64, GOLD, center=(rect.centerx, rect.top + _CODE / 2))
    if invitation.addresses:
        address = "Address: " + "  or  ".join(invitation.addresses[:2])
        canvas.text(address, 18, CREAM, width=rect.width, midtop=(rect.centerx, rect.top + _CODE))
