"""The library's own course: to write its tools again, from requests as `create_tool` words them."""

import re
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ttc_lib.host_api import HostApi
from ttc_lib.making import prompts
from ttc_lib.making.order import Order
from ttc_lib.models.base import Model
from ttc_lib.signature import main_function
from ttc_lib.sleeping.course import Course, Lesson, Question
from ttc_lib.sleeping.precedents import Precedent
from ttc_lib.syntax import parse
from ttc_lib.tool import Tool

UNSEEN = 4  # of so many tools with examples, one is kept out of the lessons altogether
QUESTIONS = 40
_REWORDINGS = ("{}", "It should do this: {}", "Purpose: {}")
_EXAM_WORDING = "I need one for the following job. {}"

Forging = Callable[[Order], Tool]


def own_course(precedents: Sequence[Precedent], api: HostApi, forge: Forging) -> Course:
    """The exam asks for learned tools in new words, and for unseen ones, so that forgetting counts too."""
    with_examples = [each.tool for each in precedents if each.tool.examples]
    examined = sorted(with_examples, key=lambda tool: zlib.crc32(tool.name.encode()))[:QUESTIONS]
    unseen = {tool.name for tool in examined[UNSEEN - 1 :: UNSEEN]}
    lessons = [lesson for each in precedents if each.tool.name not in unseen for lesson in _lessons(each)]
    orders = [
        Order(tool.name, _EXAM_WORDING.format(tool.description), examples=tool.examples, attempts=1)
        for tool in examined
    ]
    exam = [Question(order.description, partial(_passes, order, forge)) for order in orders]
    return Course(prompts.taught(api), lessons, exam)


def _passes(order: Order, forge: Forging, model: Model, cancel: threading.Event) -> bool:
    return bool(forge(replace(order, model=model, cancel=cancel)))


def _lessons(precedent: Precedent) -> Iterator[Lesson]:
    tool = precedent.tool
    if not precedent.requests:
        return
    answer = f"{prompts.FENCE}{_from_its_def_line(tool)}\n```"
    for request in precedent.requests:
        lesson = Lesson(
            prompts.task(Order(tool.name, request, examples=tool.examples)), answer, precedent.origin
        )
        yield from [lesson] * precedent.weight
    for number, wording in enumerate(_REWORDINGS):
        description = wording.format(precedent.requests[0])
        for order in (
            Order(None, description, examples=tool.examples[number::2]),
            Order(tool.name, description, parameters=tool.parameters),
        ):
            yield Lesson(prompts.task(order), answer, "variation")


def _from_its_def_line(tool: Tool) -> str:
    """An answer is dictated to begin there. Plain imports are added on reading; helpers go after it."""
    start, lines = main_function(parse(tool.source), tool.name).lineno - 1, tool.source.split("\n")
    before = [line for line in lines[:start] if not re.fullmatch(r"import \w+", line)]
    return "\n".join([*lines[start:], "", "", *before]).strip()
