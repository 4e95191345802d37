import textwrap

import pytest

from ttc_lib import ToolError, read_code

CODE = "def area(side: int) -> int:\n    return side * side"


@pytest.mark.parametrize(
    "reply",
    [
        CODE,
        f"Here you are.\n{CODE}",
        f"{CODE}\n```",
        f"```Python\n{CODE}\n```\nIt squares.",
        f"```py\n{CODE}\n```".replace("\n", "\r\n"),
        textwrap.indent(f"```\n{CODE}\n```", "   "),
        f"Certainly:\n```python\n{CODE}\n",
        f"```bash\npip install x\n```\n```python\n{CODE}\n```\n```python\narea(2)\n```",
        f"```python\n{CODE}\n\n# Try it\nside = 3\nprint(area(side))\n```",
        f"```python\n{CODE}\n\nif __name__ == '__main__':\n    area(1)\n```",
        f"<think>```python\ndef wrong(): pass\n```</think>\n```python\n{CODE}\n```",
    ],
)
def test_only_the_function_is_kept(reply):
    assert read_code(reply) == CODE


def test_constants_and_other_functions_that_it_needs_are_kept():
    source = "A = 1\ndef f():\n    return g() + A + B\ndef g():\n    return '</think> ```'\nB = 2"
    assert read_code(f"```python\n{source}\nprint(f())\n```") == source


def test_forgotten_imports_are_added_but_not_for_a_parameter():
    source = (
        "def f(json: str):\n    return math.pi, json.upper(), Counter(json), datetime.strptime(json, '%Y')"
    )
    imports = "import math\nfrom collections import Counter\nfrom datetime import datetime\n"
    assert read_code(source) == f"{imports}\n\n{source}"


@pytest.mark.parametrize(
    "reply", ["No, sorry.", "```js\nconst f = () => 1\n```", "def f(:", "<think>def f(): 1", ""]
)
def test_a_reply_with_no_python_function_is_unusable(reply):
    with pytest.raises(ToolError):
        read_code(reply)
