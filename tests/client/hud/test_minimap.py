import pygame

from game.client.art.colors import SKY
from game.protocol.friends import Friend


def friends_on(player, zone):
    """Where the marks of friends are, from the middle of a map, in halves of its side."""
    rect = player.frames.fingers.zone(zone).rect
    marks = pygame.mask.from_threshold(player.frames.screen.subsurface(rect), SKY, (2, 2, 2))
    return [
        tuple(round(2 * at / rect.width - 1) for at in each.centroid())
        for each in marks.connected_components(4)
    ]


def test_a_friend_far_beyond_the_view_is_on_the_edge_and_one_elsewhere_is_not(world, player):
    world.feed("players", [Friend("di", "Di", "lea", (400, 0)), Friend("ed", "Ed", "cellar", (0, -400))])
    player.until(lambda: friends_on(player, "minimap"))
    assert friends_on(player, "minimap") == [(1, 0)]
    player.tap("minimap")
    assert friends_on(player, "map") == [(1, 0)]


def test_the_large_map_zooms_by_taps_and_walks_to_where_it_is_tapped(world, player):
    before = player.play.stage.camera.tile
    player.tap("minimap", "zoom/in")
    assert player.play.stage.camera.tile > before
    rect = player.frames.fingers.zone("map").rect
    player.tap((rect.centerx, rect.centery + 12 * rect.width / 65))
    player.until(lambda: world.performed)
    name, args = world.performed[0]
    assert name == "amble" and abs(args["spot"][0]) <= 1 and args["spot"][1] == 11
    assert player.sheet is None
