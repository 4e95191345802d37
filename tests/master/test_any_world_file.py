"""The world-file reader, on seeded files that are right, nearly right, and anything at all."""

import json
import re

from hypothesis import given
from hypothesis import strategies as st

from game.master import world_file
from game.master.world_file import Command, WorldFileError
from tests.chance import seeded

PROSE = st.lists(
    st.sampled_from(["a", "Ann's", "the ' mark", "#1", "é🧲", '"so"', "x=1", "{", "dogs'"]), max_size=5
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
OBJECTS = st.dictionaries(st.text(), VALUES, max_size=3)
SCRAPS = [
    *"'\"{}[]#=\\ \t\r\n\0“’\u2028",
    "name=",
    "args=",
    "NaN",
    "1e999",
    "9" * 5000,
    "\\ud800",
    "# seed: ",
]


@st.composite
def lines(draw):
    """A line in any of the ways that it may be written, and what it means."""
    name = draw(st.from_regex(r"[a-z_][a-z0-9_]{0,5}", fullmatch=True))
    if draw(st.booleans()):
        fields = {"args": draw(OBJECTS)}
    else:
        fields = {"description": " ".join(draw(PROSE)), "parameters": draw(OBJECTS)}
    command, case = "EXECUTE" if "args" in fields else "CREATE", draw(st.sampled_from([str.upper, str.lower]))
    pairs = [
        f"{key}='{value if isinstance(value, str) else json.dumps(value, ensure_ascii=draw(st.booleans()))}'"
        for key, value in draw(st.permutations([("name", name), *fields.items()]))
    ]
    before, after = (
        draw(st.sampled_from(["", "  ", "\t"])),
        draw(st.sampled_from(["", " ", " # it's a note"])),
    )
    return f"{before}{case(f'{command} TOOL')} {' '.join(pairs)}{after}", (command, name, fields)


@seeded(60)
@given(st.lists(lines(), max_size=3), st.sampled_from(["\n", "\r\n"]))
def test_a_file_means_what_was_written_however_it_was_laid_out(tmp_path, written, ending):
    (path := tmp_path / "world.txt").write_bytes(
        "".join(f"{line}{ending * 2}" for line, _ in written).encode()
    )
    assert world_file.read(path) == [
        Command(2 * index + 1, command, name, **fields)
        for index, (_, (command, name, fields)) in enumerate(written)
    ]


@seeded(150)
@given(
    lines(), st.lists(st.tuples(st.integers(0, 200), st.integers(0, 2), st.sampled_from(SCRAPS)), max_size=3)
)
def test_a_mangled_line_is_refused_by_its_number_or_gives_values_that_can_be_saved(tmp_path, written, slips):
    line = written[0]
    for at, cut, scrap in slips:
        at = len(line) - at % len(line) if line else 0
        line = line[:at] + scrap + line[at + cut :]
    (path := tmp_path / "world.txt").write_bytes(line.encode())
    try:
        world_file.seed_of(path)
        commands = world_file.read(path)
    except WorldFileError as error:
        assert re.match(r"world\.txt, line \d+: ", str(error))
    else:
        json.dumps([vars(command) for command in commands], allow_nan=False, ensure_ascii=False).encode()


@seeded(40)
@given(st.binary(max_size=60))
def test_any_bytes_are_read_or_refused_in_words(tmp_path, content):
    (path := tmp_path / "world.txt").write_bytes(content)
    try:
        assert world_file.read(path) == []
    except WorldFileError as error:
        assert str(error).startswith("world.txt")
