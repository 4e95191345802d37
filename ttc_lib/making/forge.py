"""The loop that makes one tool: write, clean up, vet, try, and try again."""

import ast
import re
from dataclasses import replace

from ttc_lib.arguments import refined
from ttc_lib.errors import BadReply, ToolError, is_the_answers_fault
from ttc_lib.making import prompts
from ttc_lib.making.cases import read_cases
from ttc_lib.making.checks import CrossCheck, Disputed, check_examples, fits, typed_by
from ttc_lib.making.cleanup import read_code
from ttc_lib.making.order import Failure, Order, Prompt
from ttc_lib.models.base import Model, OnText
from ttc_lib.models.waiting import raise_if_cancelled, waited_for
from ttc_lib.sandbox import Sandbox
from ttc_lib.signature import main_function
from ttc_lib.syntax import parse
from ttc_lib.tool import Example, Tool
from ttc_lib.vetting import Vetter


class Forge:
    """Fills one order. It stores nothing."""

    def __init__(self, order: Order, model: Model, vetter: Vetter, sandbox: Sandbox) -> None:
        self._order, self._model, self._vetter, self._sandbox = order, model, vetter, sandbox
        self._cross_check = CrossCheck(sandbox, self._write_cases)
        self._failures: list[Failure] = []
        self._source = ""
        self._heading = ""

    def make(self) -> Tool:
        order, repair, may_repair = self._order, False, True
        for number in range(1, order.attempts + 1):
            raise_if_cancelled(order.cancel)
            order.report("attempt", str(number))
            try:
                return self._tried(self._written(self._prompt(repair)))
            except ToolError as error:
                if not is_the_answers_fault(error):
                    raise
                # A model that answers a correction with the same code does better starting afresh.
                may_repair &= not (repair and _essence(self._source) == _essence(self._failures[-1].source))
                repair = may_repair and not repair and not isinstance(error, Disputed | BadReply)
                self._failures.append(Failure(self._source, str(error)))
                order.report("rejected", str(error))
        if order.fallback:
            return order.fallback()
        if tool := self._cross_check.consensus(order.attempts):
            return tool
        tries = f"{order.attempts} attempt{'s' * (order.attempts > 1)}"
        raise ToolError(f"No {order.name or 'tool'} passed in {tries}. {self._failures[-1].reason}")

    def _prompt(self, repair: bool) -> Prompt:
        if self._order.prompt:
            return self._order.prompt(tuple(self._failures))
        waited_for(self._model.load, self._order.cancel)  # only then is it known what it was taught
        heading = self._heading if self._order.examples or self._cross_check.cases else ""
        return prompts.writing(self._order, self._vetter.api, self._failures, heading, repair)

    def _written(self, prompt: Prompt) -> Tool:
        order = self._order
        try:
            self._source = self._ask(prompt, lambda text: order.report("text", text))
        except BadReply as error:
            self._source = error.text
            raise
        self._source = (prompt.read or read_code)(self._source)
        tool = self._vetter.vet(self._source, order.name)
        function = main_function(parse(tool.source), tool.name)
        if all(map(_does_nothing, function.body)):
            raise BadReply("The function has no body.")
        if order.earlier and tool.source.strip() == order.earlier.source.strip():
            raise ToolError("The function is unchanged.")
        if not self._cross_check.cases and all(fits(tool, example) for example in order.examples):
            returns = f" -> {ast.unparse(function.returns)}" if function.returns else ""
            self._heading = f"def {tool.name}({ast.unparse(function.args)}){returns}:"
        parameters = (
            tool.parameters if order.parameters is None else refined(tool.parameters, order.parameters)
        )
        return replace(tool, description=order.description, parameters=parameters, how="written")

    def _tried(self, tool: Tool) -> Tool:
        order = self._order
        raise_if_cancelled(order.cancel)
        order.report("trial", tool.source)
        if not (order.examples or order.trial):
            return self._cross_check.passed(tool)
        check_examples(self._sandbox, tool, order.examples)
        checks = ["examples"] * bool(order.examples) + ["trial"] * bool(order.trial)
        tool = replace(
            typed_by(tool, order.examples), examples=order.examples, checked_by=" and ".join(checks)
        )
        chosen = order.trial(tool) if order.trial else None
        return chosen if isinstance(chosen, Tool) else tool

    def _write_cases(self, tool: Tool) -> list[Example]:
        wanted = f"{self._order.description} {self._order.change}".strip()
        prompt = prompts.testing(tool.name, self._heading, wanted)
        try:
            reply = self._ask(replace(prompt, temperature=0.5 * bool(self._failures)))
        except BadReply as error:
            reply = error.text.rpartition("\n")[0]  # each whole line is a case of its own
        return read_cases(reply, tool)

    def _ask(self, prompt: Prompt, on_text: OnText | None = None) -> str:
        return self._model.chat(
            prompt.messages,
            prefix=prompt.prefix,
            max_tokens=prompt.max_tokens,
            temperature=prompt.temperature,
            stop=prompt.stop,
            seed=prompt.seed,
            keep=prompt.keep,
            on_text=on_text,
            cancel=self._order.cancel,
            priority=self._order.priority,
        ).text


def _does_nothing(statement: ast.stmt) -> bool:
    is_remark = isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)
    return is_remark or isinstance(statement, ast.Pass)


def _essence(source: str) -> str:
    """Code without its docstrings and layout."""
    return re.sub(r'(?s)""".*?"""|\s', "", source)
