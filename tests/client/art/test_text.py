import pygame
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.client.art.text import Type, lettering, text_width, wrap

STYLE = Type(16)


def pixels(text):
    return pygame.image.tobytes(lettering(text, STYLE), "RGBA")


@settings(max_examples=80, deadline=None, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.text(st.characters() | st.sampled_from("\0\u200b\u200d\ud800\u0301 <>مש日🙂\n")))
def test_any_text_is_drawn_within_its_room(text):
    image = lettering(text, STYLE, 120, 3)
    assert image.width <= 120
    assert image.height <= 3 * 22


def test_invisible_characters_change_nothing():
    assert pixels("a\0b\u200b\ud800\u202e") == pixels("ab")


def test_markup_is_shown_as_it_was_written():
    assert lettering("<b>hi</b>", STYLE).width == text_width("<b>hi</b>", STYLE) > 2 * text_width("hi", STYLE)


@pytest.mark.parametrize("pair", ["日本", "한글", "مر", "של", "აბ", "Жд", "🙂🐉"])
def test_letters_of_other_scripts_are_not_all_the_same_box(pair):
    assert pixels(pair[0]) != pixels(pair[1])


def test_a_long_text_breaks_at_spaces_and_ends_in_an_ellipsis():
    first, last = wrap("word " * 200, STYLE, 100, 2)
    assert first == "word word"
    assert last.endswith("…")


def test_a_right_to_left_line_starts_on_the_right():
    line, first = lettering("שלום, Bo!", STYLE), lettering("שלום", STYLE)
    end = line.subsurface(first.get_rect(right=line.width))
    assert pygame.image.tobytes(end, "RGBA") == pixels("שלום")


def test_a_script_that_is_not_shipped_is_drawn_with_a_font_of_the_system():
    if not pygame.font.match_font("dejavusans"):
        pytest.skip("no font here is known to hold Armenian")
    assert pixels("Ա") != pixels("Բ")


def test_ten_thousand_letters_are_cut_to_their_room():
    image = lettering("W" * 10_000, STYLE, 120, 3)
    assert image.width <= 120 and image.height <= 3 * 22
