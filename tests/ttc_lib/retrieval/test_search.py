import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from tests.scripted_model import ScriptedModel
from ttc_lib import ModelError, ToolError, ToolManager
from ttc_lib.retrieval import search

TOOLS = {
    "forecast": "Tell whether it will rain tomorrow",
    "convertCurrency": "Change euros into dollars",
    "spell": "Correct the letters of a word",
}
SYNONYMS = {"umbrella": "rain", "cash": "euros", "typo": "letters"}


class Thesaurus:
    """An embedder that knows three synonyms, which keywords do not."""

    def __init__(self, name="thesaurus", size=256):
        self.name, self.size, self.documents, self.down = name, size, [], False

    def embed(self, texts, *, query=False):
        if self.down:
            raise ModelError("The thesaurus is out.")
        self.documents += [] if query else texts
        return [self.vector(text) for text in texts]

    def vector(self, text):
        places = [zlib.crc32(SYNONYMS.get(word, word).encode()) % self.size for word in text.lower().split()]
        return [float(places.count(place)) for place in range(self.size)]


def filled(folder, **options):
    tools = ToolManager(folder, **options)
    for name, description in TOOLS.items():
        tools.add_tool(f"def {name}(): return 1", description, tags=["all", name[0]])
    return tools


def best(tools, context, **options):
    return tools.get_available_tools(context, **options)[1].name


def test_keywords_alone_find_tools_by_name_and_description(tmp_path):
    with filled(tmp_path, embedder=None) as tools:
        assert [best(tools, text) for text in ("which currency?", "Corrected words")] == [
            "convertCurrency",
            "spell",
        ]
        assert [len(tools.get_available_tools("\ud800?", k)) for k in (0, 2, 9)] == [1, 3, 4]
        assert tools.retrieval == "keywords only"


def test_meaning_finds_what_keywords_miss_and_the_index_follows_changes(tmp_path):
    with filled(tmp_path, embedder=Thesaurus()) as tools:
        assert [best(tools, word) for word in SYNONYMS] == list(TOOLS)
        tools.delete_tool("forecast")
        tools.add_tool("def spell(): return 1", "Stop the rain")
        assert [tool.name for tool in tools.get_available_tools("umbrella")[1:]] == [
            "spell",
            "convertCurrency",
        ]
        assert tools.search("umbrella", tags=["s"]) == []
        assert tools.retrieval == "meaning (thesaurus) and keywords"


@pytest.mark.parametrize("embedder", [None, Thesaurus()])
def test_tags_filter_and_served_requests_teach(tmp_path, embedder):
    with filled(tmp_path, embedder=embedder) as tools:
        assert [match.name for match in tools.search("rain", tags=["all", "s"])] == ["spell"]
        assert tools.search("rain", tags=["unknown"]) == []
        assert best(tools, "abracadabra tomorrow") == "forecast"
        for words in ("abracadabra tomorrow please", "abracadabra"):
            tools.execute_tool("spell", context=words)
        assert best(tools, "abracadabra tomorrow") == "spell"
    with ToolManager(tmp_path, embedder=embedder) as tools:
        assert best(tools, "abracadabra") == "spell"


def indexed(folder, **options):
    with filled(folder, embedder=Thesaurus(), **options) as tools:
        tools.search("rain")


def embedded_on_opening(folder, embedder=None, **options):
    """How many tools had to be embedded."""
    embedder = embedder or Thesaurus()
    with ToolManager(folder, embedder=embedder, **options) as tools:
        assert best(tools, "typo") == "spell"
    return sum(": " in text for text in embedder.documents)


def test_a_sound_index_is_kept_and_another_embedder_rebuilds_it(tmp_path):
    indexed(tmp_path)
    assert embedded_on_opening(tmp_path) == 0
    assert embedded_on_opening(tmp_path, Thesaurus("other")) == 3
    assert embedded_on_opening(tmp_path, Thesaurus("other", size=300)) >= 3


@pytest.mark.parametrize("pattern", ["*.sqlite3", "*.bin", "*.seal"])
def test_a_damaged_or_unsealed_index_is_rebuilt(tmp_path, pattern):
    indexed(tmp_path)
    for file in (tmp_path / "index").rglob(pattern):
        file.write_bytes(file.read_bytes()[:40])
    assert embedded_on_opening(tmp_path) == 3


def test_a_copied_folder_does_not_see_the_originals_index(tmp_path):
    indexed(tmp_path / "a", index_dir=tmp_path / "cache")
    assert [file.name for file in (tmp_path / "a").iterdir()] == ["tools.sqlite"]
    shutil.copytree(tmp_path / "a", tmp_path / "b")
    with ToolManager(tmp_path / "a", embedder=Thesaurus(), index_dir=tmp_path / "cache") as original:
        original.add_tool("def proofread(): return 1", "letters")
        original.add_tool("def spell(): return 1", "Do magic")
        assert best(original, "typo") == "proofread"
        assert embedded_on_opening(tmp_path / "b", index_dir=tmp_path / "cache") == 3, "the index is in use"
    assert embedded_on_opening(tmp_path / "b", index_dir=tmp_path / "cache") == 1


def test_without_its_embedder_a_library_uses_keywords_says_so_and_recovers(tmp_path, caplog, monkeypatch):
    monkeypatch.setattr(search, "RETRY_SECONDS", 0)
    embedder = Thesaurus()
    embedder.down = True
    with filled(tmp_path, embedder=embedder) as tools:
        assert [best(tools, word) for word in ("rain", "word")] == ["forecast", "spell"]
        assert tools.retrieval == "keywords only: The thesaurus is out."
        assert caplog.text.count("keywords only") == 1
        embedder.down = False
        assert best(tools, "typo") == "spell"


def test_a_chroma_server_that_is_down_leaves_keywords(tmp_path, monkeypatch, nobody):
    monkeypatch.setenv("CHROMA_URL", nobody)
    with filled(tmp_path, embedder=Thesaurus()) as tools:
        assert best(tools, "word") == "spell"
        assert "chroma run" in tools.retrieval


def test_an_env_file_in_the_working_directory_does_not_redirect_the_index(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path(".env").write_text("CHROMA_API_IMPL=no.such.Thing\n")
    indexed(tmp_path)
    assert embedded_on_opening(tmp_path) == 0


def test_an_openai_compatible_endpoint_embeds(tmp_path, monkeypatch):
    with ScriptedModel(embed=Thesaurus().vector) as server:
        monkeypatch.setenv("OPENAI_API_BASE", server.url)
        with filled(tmp_path, embedder="openai:small") as tools:
            assert server.requests == []
            assert best(tools, "typo") == "spell"


def test_an_unknown_embedder_is_refused(tmp_path):
    with pytest.raises(ToolError, match="is not an embedder"):
        ToolManager(tmp_path, embedder="word2vec")


def test_offline_and_with_nothing_cached_the_default_embedder_gives_way_to_keywords(tmp_path, monkeypatch):
    filled(tmp_path).close()
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path / "empty"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    program = f"import ttc_lib; print(ttc_lib.ToolManager({str(tmp_path)!r}).search('word')[0].name)"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout == "spell\n"
    assert "keywords only" in done.stderr


@pytest.mark.slow
def test_minilm_finds_by_meaning(tmp_path):
    with filled(tmp_path) as tools:
        requests = ("Do I need an umbrella?", "How much is my money worth abroad?", "Fix my typo")
        assert [best(tools, text) for text in requests] == list(TOOLS)
        assert tools.retrieval == "meaning (minilm) and keywords"


@pytest.mark.slow
def test_a_program_may_end_while_a_thread_of_it_embeds():
    program = """
import threading, time, ttc_lib
(embedder := ttc_lib.open_embedder("minilm")).embed(["first"])
threading.Thread(target=embedder.embed, args=(["some words"] * 100_000,), daemon=True).start()
time.sleep(0.1)
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


@pytest.mark.slow
def test_a_real_chroma_server_holds_the_index(tmp_path, serve, monkeypatch):
    command = [Path(sys.executable).with_name("chroma"), "run", "--path", tmp_path / "server"]
    with serve([*command, "--host", "127.0.0.1", "--port", "{port}"], "/api/v2/heartbeat") as url:
        monkeypatch.setenv("CHROMA_URL", url)
        indexed(tmp_path / "a")
        with ToolManager(tmp_path / "b", embedder=Thesaurus()) as other:
            other.add_tool("def proofread(): return 1", "letters", tags=["x"])
            assert best(other, "typo", tags=["x"]) == "proofread"
            assert other.retrieval == "meaning (thesaurus) and keywords"
        assert embedded_on_opening(tmp_path / "a") == 0
        assert not (tmp_path / "a" / "index").exists()
