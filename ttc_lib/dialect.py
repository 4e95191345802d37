"""Where the sandbox's Python differs from CPython, and what a tool should write instead."""

import re

# None of these keeps state between calls, apart from random, which is seeded for each.
MODULES = (
    "base64", "binascii", "bisect", "collections", "colorsys", "copy", "csv", "dataclasses", "datetime",
    "fnmatch", "functools", "hashlib", "itertools", "json", "math", "random", "re", "statistics",
    "tomllib", "typing", "unicodedata",
)  # fmt: skip

FORBIDDEN_CALLS = {
    "open": "A tool has no files: take the text as an argument.",
    "input": "A tool has no keyboard: take the value as an argument.",
    "eval": "Write the logic out.",
    "exec": "Write the logic out.",
}

_ADVICE = {
    r"'del' statement": "Use .pop(key) instead.",
    r"yield": "Build a list and return it.",
    r"subclassing '\w*(Exception|Error)'": "Raise ValueError instead of defining an exception.",
    r"\b(property|staticmethod|classmethod|super)\b": "Use plain functions and dicts.",
    r"maketrans|'translate'|`translate`": "Use .replace(), or a dict and ''.join().",
    r"callable replacement": "Loop over re.finditer() instead.",
    r"\bbytearray\b": "Use a list of integers.",
    r"import heapq": "Use min() or sorted() on a list.",
    r"import string": "Write the characters out, or use .isalpha() and .isdigit().",
    r"import enum": "Use strings, annotated with Literal[...].",
    r"import uuid": "Use random.getrandbits().",
    r"import (decimal|fractions)": "Use integers, or round().",
    r"import (time|calendar)": "Use datetime.",
    r"import operator": "Use a lambda.",
    r"^MemoryError": "The tool used too much memory.",
    r"^RecursionError": "Check that the recursion ends, or use a loop.",
}


def with_advice(problem: str) -> str:
    """The problem, followed by the way around it if it is a known gap."""
    advice = next((advice for pattern, advice in _ADVICE.items() if re.search(pattern, problem)), None)
    return f"{problem.rstrip('.')}. {advice}" if advice else problem
