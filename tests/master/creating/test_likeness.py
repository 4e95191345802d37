import pytest

from game.host import paths
from game.master.creating.likeness import Likeness, named_in
from game.master.creating.palette import Palette
from ttc_lib import ToolManager

PICTURES = Palette(paths.ASSETS).pictures


@pytest.mark.parametrize(
    ("phrase", "word"),
    [
        ("Vampire Vulture", "vulture"),
        ("two polar bears", "polar bear"),
        ("Wolf of the Bats", "wolf"),
        ("Batter", None),
    ],
)
def test_a_phrase_names_the_thing_that_its_other_words_describe(phrase, word):
    assert named_in(phrase, PICTURES["creatures"]) == word


@pytest.mark.slow
def test_a_word_with_no_picture_gets_the_nearest_in_meaning(tmp_path):
    with ToolManager(tmp_path) as tools:
        assert PICTURES["scenery"][Likeness(tools).nearest("headstones", PICTURES["scenery"])] == "🪦"
