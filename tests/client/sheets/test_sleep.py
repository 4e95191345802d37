"""Sleep by touch, against a real hosted world."""

from game.client.hud.master import bedtime
from game.host import models
from game.host.options import Options
from tests.host.scripted_sleep import WISER, ScriptedSleep
from tests.master.scripted_master import MODEL, scripted_master


def test_the_host_sees_the_plan_agrees_reads_the_report_and_goes_back(village, open_window, monkeypatch):
    with scripted_master(monkeypatch, [], ["Zzz"]):
        trainer = ScriptedSleep(monkeypatch)
        player = open_window(Options(village, model=MODEL, port=0)).enter()
        player.tap("master", "option/Sleep and learn", "sleep/15", "sleep/by itself")
        player.until(lambda: bedtime(player.visit).by_itself and bedtime(player.visit).stage == "planned")
        assert not trainer.begun and models.preferences().sleep_minutes == 15
        player.step()
        player.tap("option/Sleep now")
        player.until(lambda: player.visit.master.learning and not player.sheet)
        trainer.may_end.set()
        player.until(lambda: player.visit.master.model == WISER and bedtime(player.visit).before)
        player.tap("badge/waking report", "option/Go back to the old")
        player.until(lambda: player.visit.master.model == MODEL == models.saved())
        assert "badge/waking report" not in player.zones
        player.tap("master", "option/Waking report", "option/Use the new model")
        player.until(lambda: player.visit.master.model == WISER)
