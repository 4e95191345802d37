"""Looking for a tool that already does what an order asks."""

import re

from ttc_lib.arguments import refined
from ttc_lib.errors import Cancelled, ModelError, ToolError
from ttc_lib.finder import SearchableLibrary
from ttc_lib.making.checks import check_examples
from ttc_lib.making.order import Order
from ttc_lib.retrieval.keywords import spelled_out
from ttc_lib.sandbox import Sandbox
from ttc_lib.tool import Tool

ALIKE = 0.75
CONVINCING_EXAMPLES = 3
_WORDS = re.compile(r"\w+|[-+*/%^<>=]")


def existing_tool(order: Order, library: SearchableLibrary, sandbox: Sandbox) -> Tool | None:
    """Nearness is not enough: "Celsius to Fahrenheit" is nearest of all to its own inverse."""
    if order.name and order.name in library:
        similarities = {order.name: 1.0}  # no other tool could answer to that name
    else:
        query = f"{spelled_out(order.name or '')}: {order.description}"
        similarities = {match.name: match.similarity for match in library.search(query, 3)}
    for name, similarity in similarities.items():
        try:
            tool = library.get_tool(name)
            if _same_words(tool.description, order.description) or _shown_by_examples(order, similarity):
                _try(tool, order, sandbox)
                return tool
        except (Cancelled, ModelError):
            raise
        except ToolError:
            continue
    return None


def _same_words(one: str, other: str) -> bool:
    return _WORDS.findall(one.lower()) == _WORDS.findall(other.lower())


def _shown_by_examples(order: Order, similarity: float) -> bool:
    """One example cannot tell doubling from squaring, so few examples need a like description too."""
    results = {repr(result) for _, result in order.examples}
    return len(results) >= CONVINCING_EXAMPLES or (bool(results) and similarity >= ALIKE)


def _try(tool: Tool, order: Order, sandbox: Sandbox) -> None:
    if order.parameters is not None:
        refined(tool.parameters, order.parameters)
    check_examples(sandbox, tool, order.examples)
    if order.trial:
        order.trial(tool)
