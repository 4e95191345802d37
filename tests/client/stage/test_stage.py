from itertools import combinations

import msgspec
import pygame
import pytest

from game.client.settings import Settings
from game.client.stage.stage import Stage
from game.client.view import View
from game.protocol import Action, Chunk, EntityView, Event, Look, PlaceView, State, StatView
from game.protocol.waking import MasterState
from game.protocol.wishing import Forging
from tests.client import samples

NASTY = "<img src='x'>\0\u200b\u202e%{a} مرحبا " + "W" * 3_900  # nearly all that a message may hold


class Watched:
    def __init__(self, screen):
        self.screen, self.view = screen, View()
        self.view.soul_id = "ada"
        self.stage = Stage(self.view, Settings())
        self.stage.camera.fit(screen.size, 0.8)
        self.view.apply(samples.full_state(0.0), 0)
        self.after(0)

    def after(self, seconds, **change):
        """The picture, this long after a change."""
        self.view.apply(State(0.0, [], **change), 0)
        self.stage.update(0)
        while not self.stage.land.ready:
            pygame.time.wait(2)
            self.stage.update(0)
        self.stage.update(seconds)
        self.stage.draw(self.screen, lambda: None, set())
        return self.screen.copy()

    def color(self, x, y):
        return pygame.transform.average_color(self.screen, (self.stage.camera.to_screen(x, y), (12, 12)))[:3]


@pytest.fixture
def watched(screen):
    watched = Watched(screen)
    yield watched
    watched.stage.land.close()


def magenta(picture):
    return pygame.mask.from_threshold(picture, (255, 0, 255), (40, 60, 40)).count()


def test_every_effect_is_seen_in_its_colour_and_then_ends(watched):
    for effect in ("beam", "bolt", "slash", "burst", "ring", "sparkle", "rise", "warn", "unheard of"):
        event = Event("show", "ada", to=(4, -2), effect=effect, color="magenta")
        assert magenta(watched.after(0.2, events=[event])) > 5, effect
        assert magenta(watched.after(2)) == 0, effect


def test_night_falls_slowly_and_spares_what_a_glow_lights(watched):
    day = sum(watched.color(6, -4)), sum(watched.color(-3, 0))
    watched.after(0.1, place=PlaceView("lea", "The Lea", light="#404880"))
    assert sum(watched.color(6, -4)) > 0.85 * day[0]
    watched.after(10)
    assert sum(watched.color(6, -4)) < 0.45 * day[0]
    assert sum(watched.color(-3, 0)) > 0.7 * day[1]


def test_changed_land_is_baked_again(watched):
    watched.after(0, chunks=[Chunk(0, -1, [1] * 256)])
    red, _, blue = watched.color(4, -4)
    assert blue > 2 * red


def test_bubbles_in_a_crowd_do_not_overlap(watched):
    crowd = [samples.person(f"P{number}", number % 3, 3) for number in range(5)]
    watched.after(
        0.1, entities=crowd, events=[Event("say", each.id, text="Good day to you") for each in crowd]
    )
    rects = watched.stage.bubbles.rects
    assert len(rects) == 5
    assert not any(one.colliderect(other) for one, other in combinations(rects, 2))


def test_a_bubble_keeps_clear_of_the_controls(watched):
    words = [Event("say", "bo", text="Good day to you")]
    watched.after(0.2, events=words)
    (first,) = watched.stage.bubbles.keep_clear = watched.stage.bubbles.rects
    watched.after(0.1)
    (second,) = watched.stage.bubbles.rects
    assert not second.colliderect(first)


def test_a_bubble_is_never_under_a_control_or_over_the_players_soul(watched):
    bubbles, near = watched.stage.bubbles, samples.person("Di", 0, 1)
    watched.after(0.2, entities=[near], events=[Event("say", "di", text="Good day to you")])
    (rect,) = bubbles.rects
    assert not rect.colliderect(watched.stage.cast.placed["ada"].rect)
    bubbles.keep_clear = [pygame.Rect(0, 0, 800, watched.stage.cast.placed["di"].rect.top)]
    watched.after(0.1)
    assert bubbles.rects == []


def test_souls_on_one_tile_stand_side_by_side(watched):
    watched.after(1, entities=[samples.person("Di", 2, 1)])
    bo, di = (watched.stage.cast.placed[key].foot for key in ("bo", "di"))
    assert abs(bo[0] - di[0]) > watched.stage.camera.tile / 2


def test_what_a_person_has_used_stays_in_hand_for_a_while(watched):
    def purple(picture):
        return pygame.mask.from_threshold(picture, (160, 135, 205), (22, 22, 22)).count()

    without = purple(watched.after(0))
    assert purple(watched.after(3, events=[Event("use", "bo", emoji="🟪")])) > without + 60
    assert purple(watched.after(4)) < without + 30


def test_the_rim_of_the_screen_reddens_while_the_player_is_weak(watched):
    def redness():
        red, green, *_ = watched.screen.get_at((799, 400))
        return red - green

    assert redness() < 0
    watched.after(2, entities=[msgspec.structs.replace(samples.ME, stats=samples.HEALTHY | {"vigour": 9.0})])
    assert redness() > 0


def test_a_hit_flashes(watched):
    before = sum(watched.color(1.9, 0.8))
    watched.after(
        0.02,
        entities=[msgspec.structs.replace(samples.ENTITIES[1], stats=samples.HEALTHY | {"vigour": 50.0})],
    )
    assert sum(watched.color(1.9, 0.8)) > before + 150


def test_odd_text_and_numbers_anywhere_leave_the_game_playable(world, player):
    look = Look(NASTY, NASTY, 1e308, NASTY)
    stats = [StatView(kind, NASTY, NASTY, NASTY, kind) for kind in ("bar", "number", "text")]
    schema = {"properties": {NASTY: {"enum": [NASTY, None, [1]]}}, "required": [NASTY]}
    odd = {
        "cooldown": 1e308,
        "range": 1e308,
        "cost": {NASTY: 1e300},
        "effects": [NASTY] * 50,
        "how": NASTY,
    }
    for amount in (1e308, -1e308):
        values = {"bar": amount, "number": amount, "text": NASTY, NASTY: 1e-300}
        world.change(
            place=PlaceView("lea", NASTY, NASTY, NASTY, NASTY),
            stats=stats,
            entities=[EntityView("ada", "soul", NASTY, 0, 0, look, values)],
            events=[
                Event(kind, "ada", to=(10**15, 0), text=NASTY, emoji=NASTY, color=NASTY, effect="beam")
                for kind in ("use", "say", "record", "tell", "show", "sound")
            ],
        )
    world.feed("master", MasterState("loading", NASTY, NASTY, 1e308))
    world.feed("forge", Forging(NASTY, "writing", source=NASTY, note=NASTY))
    world.emit(
        "availableActions",
        [Action(slot, "", NASTY, NASTY, schema, look, slot, **odd) for slot in ("bar", "offer")],
    )
    player.tap("close", "use/bar", "option/None")
    player.until(lambda: world.performed == [("bar", {NASTY: None})])
