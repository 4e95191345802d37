import pytest

from game.master.names import bare, the, unused, with_article


@pytest.mark.parametrize(
    "name", ["The Grasshopper", "the Tin Crown", "An Owl", "Wren's Bell", "Gnash the Rat"]
)
def test_a_name_that_needs_no_article_gets_none(name):
    assert the(name) == name


def test_an_article_is_a_whole_word():
    assert (the("Anvil"), bare("Thermal Ring"), bare("The Ring"), bare("The")) == (
        "the Anvil",
        "Thermal Ring",
        "Ring",
        "The",
    )


def test_a_name_that_is_taken_gets_the_next_number():
    assert unused("Frozen Sea", {"frozen_sea", "frozen_sea_ii"}) == "Frozen Sea III"


def test_a_or_an_goes_by_the_sound():
    said = "an owl, an urchin, an umbrella, an hourglass, an Elf, a unicorn, a ukulele, a ewe, a horn, a yak"
    assert [with_article(each.partition(" ")[2]) for each in said.split(", ")] == said.split(", ")
