"""What the model is told when it writes a tool or its test cases.

Each prompt starts with fixed text, which a local runner then has to read only once.
"""

import json
from collections.abc import Sequence

from ttc_lib.host_api import HostApi
from ttc_lib.making.order import Failure, Order, Prompt
from ttc_lib.signature import JSON_TYPES, schema_of_value
from ttc_lib.tool import Schema

WRITER = """You are an expert Python programmer. Write one correct function, with type annotations, in one \
code block. It returns its result. It has no files, network, input() or print(), and may import only math, \
re, json, random, datetime, collections, itertools, functools, statistics, hashlib and base64. Do not use \
del or yield."""
PUPIL = "Write one tool in Python."
HOST = "\n\nThese exist already, and need no import:\n```python\n{stub}\n```"
REPAIR = "That is wrong. {reason}\nWrite the whole function again, corrected."
IMPROVE = "Here is a function.\n```python\n{source}\n```\nWrite it again with this change: {change}"
TESTER = """You write four correct asserts for a function. The inputs are tiny, valid and unlike each other, \
and cover every rule in the description."""
WORKED_TESTS = {
    """def has_double(word: str) -> bool
Tell whether a word has the same letter twice in a row, ignoring case.""": """```python
assert has_double("moon") == True
assert has_double("cat") == False
assert has_double("Aaron") == True
assert has_double("aba") == False
```""",
    """def spread(numbers: list[int]) -> int
Find the largest number of a list minus the smallest.""": """```python
assert spread([1, 4]) == 3
assert spread([7]) == 0
assert spread([5, 2, 3]) == 3
assert spread([-1, 1, 1]) == 2
```""",
}

FENCE = "```python\n"
_AFTER_THE_FUNCTION = ("\n```", "\nprint(", "\nassert ", "\nif __name__", "\n# Example", "\n# Test")
_PYTHON_TYPES = {kind: name for name, kind in JSON_TYPES.items()}
_EXAMPLES_SHOWN = 6


def taught(api: HostApi) -> str:
    """The system prompt of the library's own course. A model that has slept on it needs no more."""
    return PUPIL + (f" It may call {', '.join(api.functions)}." if api.functions else "")


def task(order: Order) -> str:
    called = f" `{order.name}`" if order.name else ""
    text = f"Write a Python function{called}. {order.description}"
    if order.earlier:
        text = IMPROVE.format(source=order.earlier.source.strip(), change=order.change)
    if order.parameters:
        text += f"\nIts parameters: {json.dumps(order.parameters['properties'])}"
    if order.examples:
        shown = order.examples[-_EXAMPLES_SHOWN:]
        text += "\n\nExamples:\n" + "\n".join(f"{call_text(order.name, a)} == {r!r}" for a, r in shown)
    return text


def writing(order: Order, api: HostApi, failures: Sequence[Failure], heading: str, repair: bool) -> Prompt:
    """`heading` is the def line of an earlier attempt, if that is worth keeping."""
    system = WRITER + (HOST.format(stub=api.stub) if api.stub else "")
    if order.model and order.model.taught == taught(api):
        system = taught(api)
    messages = [{"role": "system", "content": system}, {"role": "user", "content": task(order)}]
    if repair:
        messages.append({"role": "assistant", "content": f"{FENCE}{failures[-1].source}\n```"})
        messages.append({"role": "user", "content": REPAIR.format(reason=failures[-1].reason)})
    if heading:  # a retry is twice as quick when the model need not write a docstring again
        docstring = " ".join(order.description.replace("\\", "/").replace('"', "'").replace("`", "'").split())
        heading += f'\n    """{docstring}"""'
    prefix = FENCE + (heading or _dictated(order, api))
    return Prompt(messages, prefix, 768, 0.8 if failures and not repair else 0.0, _AFTER_THE_FUNCTION)


def testing(name: str, heading: str, description: str) -> Prompt:
    """The model sees the signature and the description, never the code."""
    messages = [{"role": "system", "content": TESTER}]
    for question, answer in WORKED_TESTS.items():
        messages += [{"role": "user", "content": question}, {"role": "assistant", "content": answer}]
    messages.append({"role": "user", "content": f"{heading.removesuffix(':')}\n{description}"})
    # "(" and the quote or bracket after it are one token, which a model cannot finish if given half of it.
    return Prompt(messages, f"{FENCE}assert {name}", 200, 0.0, ("\n```",))


def call_text(name: str | None, arguments: dict[str, object]) -> str:
    return f"{name or 'f'}({', '.join(f'{key}={value!r}' for key, value in arguments.items())})"


def _dictated(order: Order, api: HostApi) -> str:
    """As much of the def line as the order settles."""
    if not order.name:
        return "def"
    start, known = f"def {order.name}(", list(api.injected)
    if order.parameters is not None:
        properties, required = order.parameters["properties"], order.parameters.get("required")
        optional = [name for name in properties if required is not None and name not in required]
        optional += [
            name for name, schema in properties.items() if "default" in schema and name not in optional
        ]
        known += [_parameter(name, schema) for name, schema in properties.items() if name not in optional]
        known += [
            f"{_parameter(name, properties[name])} = {properties[name].get('default')!r}" for name in optional
        ]
    elif order.examples and not order.earlier:
        if any(arguments.keys() != order.examples[0][0].keys() for arguments, _ in order.examples):
            return start
        for name, value in order.examples[0][0].items():
            if type(value) is int:  # only the description tells whether a fraction is welcome too
                return start + ", ".join([*known, f"{name}:"])
            known.append(_parameter(name, schema_of_value(value)))
    else:
        return start + ", ".join(known)
    return f"{start}{', '.join(known)})"


def _parameter(name: str, schema: Schema) -> str:
    kind = _PYTHON_TYPES.get(str(schema.get("type")))
    return f"{name}: {kind}" if kind and kind != "NoneType" else name
