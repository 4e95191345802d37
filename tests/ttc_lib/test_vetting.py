import pytest

from ttc_lib import HostApi, ToolError
from ttc_lib.vetting import Vetter

SHOP = HostApi(
    stub="Item = dict[str, Any]\nclass Shop:\n    def restock(self, item: Item, count: int) -> None: ...",
    injected=("shop",),
    schemas={"Item": {"type": "string", "format": "item"}, "Shelf": {"type": "integer"}},
)


@pytest.fixture(scope="module")
def vet():
    vetter = Vetter(SHOP)
    yield vetter.vet
    vetter.close()


@pytest.mark.parametrize(
    ("parameter", "schema"),
    [
        ("x: str", {"type": "string"}),
        ("x: float = 1.5", {"type": "number", "default": 1.5}),
        ("x", {}),
        ("x=True", {"type": "boolean", "default": True}),
        ("x: list[int]", {"type": "array", "items": {"type": "integer"}}),
        ("x: 'Dict[str, int]'", {"type": "object"}),
        ("x: Literal['a', 'b']", {"type": "string", "enum": ["a", "b"]}),
        (
            "x: Annotated[int, -1, 10, 'Far']",
            {"type": "integer", "minimum": -1, "maximum": 10, "description": "Far"},
        ),
        ("x: Optional[int]", {"type": ["integer", "null"]}),
        ("x: int | str", {"anyOf": [{"type": "integer"}, {"type": "string"}]}),
        ("x: Item | None = None", {"type": "string", "format": "item", "default": None}),
        ("*, x: Shelf", {"type": "integer"}),
    ],
)
def test_a_schema_comes_from_the_signature(vet, parameter, schema):
    parameters = vet(f"def f(shop: Shop, {parameter}):\n    return 1").parameters
    assert parameters["properties"] == {"x": schema}
    assert parameters["required"] == ([] if "default" in schema else ["x"])


def test_the_tool_is_the_named_function_or_the_last_that_no_other_calls(vet):
    source = (
        'def main(n):\n    """Do\n    it.\n\n    More."""\n    return part(n)\ndef part(n):\n    return n'
    )
    assert (vet(source).name, vet(source).description) == ("main", "Do it.")
    assert vet(source, "part").name == "part"


def test_renaming_follows_recursion_and_leaves_text_alone(vet):
    tool = vet("def f(n):\n    return 'é f' if n < 1 else f(n - 1)", "down")
    assert tool.source == "def down(n):\n    return 'é f' if n < 1 else down(n - 1)"


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("def f(:", "Line 1: this is not Python"),
        ("x = 1", "defines no function"),
        ("def f():\n    import socket", "Line 2: a tool cannot import socket"),
        ("from . import x\ndef f(): pass", "cannot import"),
        ("import heapq\ndef f(): pass", r"Use min\(\)"),
        ("def f(): return open('a')", "no files"),
        ("def f():\n    run = eval\n    return run('1')", "eval is not available"),
        ("async def f(): pass", "cannot be async"),
        ("def f(*args): pass", "must name each"),
        ("def f():\n    yield 1", "Build a list"),
        ("def f(x: int = None):\n    del x", r"Line 2: .*Use \.pop"),
        ("def f():\n    return prices['tea']", "Line 2: Name `prices`"),
        ("def f(shop: Shop, i: Item): shop.restocks(i, 1)", r"Use one of: restock\(item: Item, count: int\)"),
        ("def f(shop: Shop, i: Item): shop.restock(i)", "required parameter `count`"),
        ("def f(shop: Shop, i: Item): shop.restock(i, 'two')", "Expected `int`"),
        ("def f(i: Item): return i.price", "no attribute `price`"),
        ("def tool_creation(): pass", "taken"),
        ("def café(): pass", "ASCII"),
        ("def f(): return '\ud800'", "surrogate"),
        ("def f(): return '\0'", "null"),
        pytest.param("def f(): return " + "(" * 5000 + ")" * 5000, "not Python", id="deep"),
        pytest.param("def f(): return " + "+".join(["1"] * 20_000), "Simplify", id="long sum"),
        pytest.param("def f(): pass\n" + "#" * 60_000, "limit is 50,000", id="long"),
        pytest.param("def f(x: " + "|".join(["int"] * 1500) + "): pass", "Simplify", id="long union"),
        (None, "must be text"),
    ],
)
def test_faulty_source_is_refused_with_a_reason(vet, source, reason):
    with pytest.raises(ToolError, match=reason):
        vet(source)


@pytest.mark.parametrize(
    "source",
    [
        "def f(x: int = None) -> str:\n    return x",
        "import re\ndef f(x: str):\n    return re.match('[0-9]', x).group()",
        "from __future__ import annotations\ndef f(x: List[int]):\n    return x",
        "while True: pass\ndef f(): return 1",
    ],
)
def test_loose_types_pass_and_vetting_runs_nothing(vet, source):
    assert vet(source).name == "f"


def test_one_tools_names_are_not_there_for_the_next(vet):
    vet("def first(): return 1")
    with pytest.raises(ToolError, match="`first`"):
        vet("def second(): return first()")


def test_a_stub_is_derived_from_functions_without_their_defaults():
    def rate(currency: str, key: str = "s3cret") -> float:
        """Today's rate."""

    assert (
        HostApi({"rate": rate}).stub
        == "def rate(currency: str, key: str = ...) -> float: ...  # Today's rate."
    )
