import pytest

from game.client.scenes.title import Title
from game.protocol import VERSION, Welcome


@pytest.mark.parametrize(("host", "token"), [(False, "resume"), (True, "first")])
def test_a_dropped_link_comes_back_with_the_right_token(world, visitor, host, token):
    world.welcome = Welcome(VERSION, host)
    visitor.enter()
    world.hang_up()
    visitor.until(lambda: len(world.auths) == 2 and visitor.visit.online)
    assert world.auths == [{"token": "first"}, {"token": token}]
    assert set(world.remembered) == {"resume"}


def test_a_goodbye_is_shown_and_not_followed_by_a_reconnect(world, player):
    world.emit("goodbye", "Your soul went to another window.")
    player.until(lambda: isinstance(player.shell.scene, Title))
    player.wait(0.4)
    assert player.sheet.note == "Your soul went to another window."
    assert len(world.auths) == 1
    assert world.launches[-1] == ("stop",)


@pytest.mark.parametrize(
    ("setting", "value", "shown"),
    [
        ("refusal", "This world is full.", "This world is full."),
        ("welcome", Welcome(VERSION + 1, False), "another version"),
        ("failure", "The disk is full.", "The disk is full."),
    ],
)
def test_a_world_that_cannot_be_entered_says_why(world, visitor, setting, value, shown):
    setattr(world, setting, value)
    visitor.tap("option/Continue")
    visitor.until(lambda: visitor.sheet)
    assert shown in visitor.sheet.note


def test_a_malformed_message_is_ignored(world, player):
    world.emit("gameStateUpdate", {"time": "noon"})
    world.emit("availableActions", [{"name": 3}])
    world.feed("master", {"state": "dancing"})
    world.change([["ada", 3, 0, world.now(), 0]])
    player.until(lambda: player.me.tile == (3, 0))
    assert "use/hum" in player.zones
