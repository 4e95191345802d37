import pytest

from game.master.world_file import WorldFileError, read

CLEAN = """# A comment
CREATE TOOL name='hail' description='Greet the fishermen's wives.' parameters='{"type": "object"}'

EXECUTE TOOL name='hail' args='{"words": "It's pier #3", "times": 2}'
"""


def parsed(tmp_path, text):
    (path := tmp_path / "world.txt").write_bytes(text.encode())
    return read(path)


def test_apostrophes_and_hashes_are_legal_inside_values(tmp_path):
    create, execute = parsed(tmp_path, CLEAN)
    assert (create.line, create.description) == (2, "Greet the fishermen's wives.")
    assert (execute.line, execute.args) == (4, {"words": "It's pier #3", "times": 2})


@pytest.mark.parametrize(
    "loose",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace(" TOOL ", "\tTOOL\t").replace("\nE", "\n\tE"),
        CLEAN.replace("CREATE TOOL name", "Create tool NAME").replace("EXECUTE", "execute"),
        CLEAN.replace("='", "  =  '").replace("'\n", "'   # so\n"),
        CLEAN.replace(" TOOL ", "\u00a0TOOL\u00a0"),
        CLEAN.replace("EXECUTE TOOL name='hail'", "EXECUTE TOOL").replace("2}'", "2}' name=' hail '"),
    ],
)
def test_a_loosely_typed_file_reads_as_the_clean_one(tmp_path, loose):
    assert parsed(tmp_path, loose) == parsed(tmp_path, CLEAN)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("MAKE TOOL name='a'", "starts with CREATE TOOL"),
        ("CREATE TOOL name=‘a’", "curly quote ‘"),
        ("EXECUTE TOOL name='a' args='{“b”: 1}'", "curly quote “"),
        ("EXECUTE TOOL name='a' args='{\"b\": \"c”}'", "curly quote ”"),
        ("EXECUTE TOOL name='a' args='{\"b\": 1 \"c\": 2}'", "column 37"),
        ("EXECUTE TOOL name='a' args='[]'", "JSON object"),
        ("EXECUTE TOOL name='a' args='{\"b\": NaN}'", "NaN"),
        ("EXECUTE TOOL name='a' description='b'", "not this description"),
        ("CREATE TOOL name='a", "no closing"),
        ("CREATE TOOL description='a'", "name="),
    ],
)
def test_a_mistake_names_its_line_and_cause(tmp_path, line, cause):
    with pytest.raises(WorldFileError, match=r"world\.txt, line 5: ") as caught:
        parsed(tmp_path, CLEAN + line)
    assert cause in str(caught.value)


def test_another_encoding_is_named_as_the_cause(tmp_path):
    (path := tmp_path / "world.txt").write_text(CLEAN, encoding="utf-16")
    with pytest.raises(WorldFileError, match="not UTF-8"):
        read(path)
