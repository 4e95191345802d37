"""With `index_at_once`, no search waits for a large library to be indexed."""

import threading

from tests.playing import until
from tests.ttc_lib.retrieval.test_search import Thesaurus, best, filled
from ttc_lib import ToolManager

CROWD = 60


class Unhurried(Thesaurus):
    """Off the test's own thread, it embeds only when it is let."""

    def __init__(self):
        super().__init__()
        self.let = threading.Semaphore(0)

    def embed(self, texts, *, query=False):
        assert threading.current_thread() is threading.main_thread() or self.let.acquire(timeout=20)
        return super().embed(texts, query=query)

    @property
    def of_the_crowd(self):
        return {text for text in self.documents if text.startswith("Count to")}


def crowded(folder, embedder):
    tools = filled(folder, embedder=embedder, index_at_once=3)
    for number in range(CROWD):
        tools.add_tool(f"def a{number:02}(): return 1", f"Count to {number}", tags=["crowd"])
    return tools


def test_tools_of_rare_tags_are_indexed_at_once_and_the_rest_behind(tmp_path):
    embedder = Unhurried()
    with crowded(tmp_path, embedder) as tools:
        assert best(tools, "umbrella", tags=["all"]) == "forecast"
        assert not embedder.of_the_crowd
        embedder.let.release(1000)
        until(lambda: len(embedder.of_the_crowd) == CROWD)


def test_no_search_waits_for_a_few_of_a_crowd(tmp_path):
    embedder = Unhurried()
    with ToolManager(tmp_path, embedder=embedder, index_at_once=3) as tools:
        for number in range(CROWD):
            tools.add_tool(f"def a{number:02}(): return 1", f"Count to {number}", tags=["crowd"])
        assert best(tools, "count to 59") == "a59"
        assert tools.retrieval.startswith("meaning") and not embedder.of_the_crowd
        embedder.let.release(1000)


def test_what_was_indexed_before_closing_is_kept(tmp_path):
    first, second = Thesaurus(), Thesaurus()
    with crowded(tmp_path, first) as tools:
        tools.search("umbrella")
        until(lambda: "Count to 0" in first.documents)
    with ToolManager(tmp_path, embedder=second) as tools:
        assert best(tools, "count to 59") == "a59"
    assert "Count to 0" not in second.documents
