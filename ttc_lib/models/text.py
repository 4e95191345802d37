"""Reading what a model wrote: thoughts, JSON, and an answer whose start was dictated."""

import json
import math
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from ttc_lib.errors import BadReply, OffSchema


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):  # NaN would pass any bounds
        raise ValueError(text)
    return number


# It is not strict, because models put real line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False, parse_float=_finite, parse_constant=_finite)
_JSON_START = re.compile(r'\{\s*(?:"|\}|$)|\[\s*\{\s*"')


def without_thinking(text: str) -> str:
    """The answer that follows a model's thoughts. Some templates open the tag themselves."""
    thoughts, closed, answer = text.partition("</think>")
    quoted = thoughts.count("```") % 2 or thoughts.endswith(('"', "'"))  # as in a tool that strips such tags
    opened = text.lstrip().startswith("<think>")
    if closed and (opened or not quoted):
        return answer.lstrip("\r\n")
    if opened:
        raise BadReply("The model never finished thinking. Allow it more tokens.")
    return text


def json_values(text: str) -> Iterator[Any]:
    """Each JSON object, or list of objects, in the text, whatever stands around it."""
    position = 0
    while start := _JSON_START.search(text, position):
        try:
            value, position = _DECODER.raw_decode(text, start.start())
        except (ValueError, RecursionError):
            raise BadReply("The model's JSON is broken or cut off.", text) from None
        yield value


def read_json(text: str) -> Any:
    """The one JSON value that was asked for."""
    fenced = re.search(r"(?ms)^[ ]*```\w*\n(.*?)^[ ]*```", text)
    for whole in (text, fenced[1]) if fenced else (text,):
        with suppress(ValueError, RecursionError):
            return _DECODER.decode(whole)
    for value in json_values(text):
        return value
    raise OffSchema("The model did not answer in JSON.", text)


def joined(prefix: str, written: str, stop: Sequence[str], prefilled: bool) -> tuple[str, bool]:
    """The whole answer, cut at its first stop string, and whether there was one.

    A model that is only asked to start with `prefix` may repeat it, continue it, or word it its own way.
    """
    text, free_from = prefix + continuation(prefix, written), len(prefix.rstrip())
    repeated = written.lstrip().startswith(prefix.strip())
    if not (prefilled or repeated) and (restart := _restart(prefix, written)):
        text, free_from = written, restart
    ends = [end for mark in stop if (end := text.find(mark, free_from)) >= 0]
    return text[: min(ends, default=len(text))], bool(ends)


def continuation(prefix: str, written: str) -> str:
    """What the model wrote beyond the prefix, all of which it may repeat, or just the closing white space."""
    if prefix.strip() and written.lstrip().startswith(prefix.strip()):
        written = written.lstrip().removeprefix(prefix.strip())
    for space in prefix[len(prefix.rstrip()) :]:
        written = written.removeprefix(space)
    return written


def _restart(prefix: str, written: str) -> int:
    """Where the model's own wording of the prefix ends, or 0 if it did not start again."""
    openings = [line[:4] for line in prefix.splitlines() if line[:1].strip()]
    found = [re.search(rf"(?m)^{re.escape(opening)}.*", written) for opening in openings]
    return max((match.end() for match in found if match), default=0)
