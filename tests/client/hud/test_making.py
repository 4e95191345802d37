"""From the title to a world file, by touch alone."""

from pathlib import Path

from game.client.scenes.play import Play
from game.host.options import Options
from game.protocol.creating import FEED, Making


def test_with_no_model_a_theme_opens_a_bare_world_that_says_what_it_needs(open_window):
    player = open_window(Options(model="none", port=0))
    player.tap("option/New world", "option/Let the Game Master make it", "choose/Coral Sea", "guise/done")
    player.until(lambda: isinstance(player.play, Play), seconds=60)
    player.until(lambda: player.sheet or "making/more" in player.zones)
    player.shell.close_sheets()
    assert player.visit.view.place.name == "Coral Sea"
    player.until(lambda: player.visit.latest(FEED, Making).state == "waiting", seconds=60)
    player.shell.close_sheets()

    player.tap("making/more", "option/Wake the Game Master")
    player.until(lambda: type(player.sheet).__name__ == "Offer")
    player.shell.close_sheets()
    player.tap("making/more", "option/Finish without it")
    player.until(lambda: player.visit.latest(FEED, Making).state == "finished", seconds=90)
    assert {made.how for made in player.visit.latest(FEED, Making).made} == {"ready-made"}

    player.tap("making/more", "option/Save as a world file")
    player.until(lambda: player.sheet)
    assert Path(player.sheet.note.splitlines()[0]).is_file()
