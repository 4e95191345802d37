"""The features that join the playing screen, in the order of their entries in the menu."""

from game.client.addon import Addon
from game.client.directing import Directing
from game.client.friends import Inviting
from game.client.hud.dreaming import Dreaming
from game.client.hud.making import MakingPanel
from game.client.hud.saving import SavingWarning
from game.client.kiosk.warning import HostWarning
from game.client.sheets.master.addon import MasterAddon
from game.client.sound.soundtrack import Soundtrack

ADDONS: list[type[Addon]] = [
    Inviting,
    MakingPanel,
    MasterAddon,
    Dreaming,
    Directing,
    HostWarning,
    SavingWarning,
    Soundtrack,
]
