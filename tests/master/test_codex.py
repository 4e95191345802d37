import pytest

from game.master.codex import Codex
from game.protocol.codex import Browsing
from ttc_lib import UnknownTool


def source(name, answer=1):
    return f"def {name}() -> int:\n    return {answer}"


@pytest.fixture
def tools(tools):
    tools.add_tool(source("walk"), "Go somewhere", how="ready-made")
    tools.add_tool(source("zap"), "A wand of sparks", how="written", tags=["wished", "by Ada"])
    tools.add_tool(source("kite"), "A kite", how="composed")
    for ok in (True, True, False):
        tools.log_call("zap", ok)
    return tools


@pytest.mark.parametrize(
    ("asked", "names"),
    [
        (Browsing(), "kite zap walk"),
        (Browsing(order="used"), "zap kite walk"),
        (Browsing("forged", "name"), "kite zap"),
        (Browsing("ready-made"), "walk"),
        (Browsing(find="ADA wand"), "zap"),
        (Browsing(order="name", start=2), "zap"),
    ],
)
def test_tools_are_shelved_ordered_and_found(tools, asked, names):
    assert [entry.name for entry in Codex(tools).listing(asked).entries] == names.split()


def test_an_article_has_every_version_even_one_made_a_moment_ago(tools):
    codex = Codex(tools)
    codex.listing(Browsing())
    tools.add_tool(source("zap", 2), "A better wand", how="written", tags=["wished", "by Ada"])
    article = codex.article("zap", [])
    assert [edition.source.strip()[-1] for edition in article.versions] == ["1", "2"]
    assert (article.entry.version, article.entry.wisher, article.entry.uses, article.entry.failures) == (
        2,
        "Ada",
        3,
        1,
    )
    with pytest.raises(UnknownTool):
        codex.article("zip", [])
