import pytest

from game.host import paths
from game.master.creating.book import Book, Chapter
from game.master.creating.palette import Palette
from game.master.creating.picturing import Picturer
from game.master.likeness import Likeness
from ttc_lib import ToolManager

SAID = {
    "name": "Sweet Hill",
    "ground": "water",
    "color": "pink",
    "tall": "gumdrop trees",
    "small": "pine trees",
}


@pytest.fixture
def picturer(tmp_path):
    with ToolManager(tmp_path) as tools:
        yield Picturer(Palette(paths.ASSETS), Likeness(tools))


def test_a_land_looks_like_what_is_particular_in_the_models_words(picturer):
    land = picturer.filled(Book(1, ()), "land", SAID)
    assert (land["color"], land["tall"], land["small"]) == ("pink", "gumdrop", "pine")
    assert land["ground"] != "water"


def test_a_second_land_of_one_color_gets_a_neighbouring_one(picturer):
    book = Book(1, (Chapter("land", 0, {"color": "pink"}),))
    assert picturer.filled(book, "land", SAID)["color"] in ("blush", "hot pink")
