"""Finding invented names, invented methods and wrong arguments with Monty's type checker."""

import ast
import difflib
import json
import re
import threading
from contextlib import ExitStack, suppress
from typing import Any

import pydantic_monty as monty

from ttc_lib.dialect import with_advice
from ttc_lib.errors import Closed, ToolError
from ttc_lib.host_api import HostApi
from ttc_lib.syntax import tree_of
from ttc_lib.workers import open_pool

# Annotations are never evaluated in the sandbox, so these names need no import.
_TYPING = "from typing import Annotated, Any, Dict, Iterable, List, Literal, Optional, Sequence, Tuple, Union"
# Monty checks and parses the whole feed, then fails on this first line: so nothing runs, and the
# session remembers nothing of one tool when it checks the next.
_FIRST_LINE = f"int('checked'); {_TYPING}"
_CHECKS_PER_SESSION = 2000  # each leaves a few kilobytes behind in the worker
# Other findings, such as a loose return annotation, do not stop working code.
_FATAL = {
    "call-non-callable",
    "import-not-found",
    "invalid-syntax",
    "missing-argument",
    "parameter-already-assigned",
    "too-many-positional-arguments",
    "unknown-argument",
    "unresolved-attribute",
    "unresolved-import",
    "unresolved-reference",
}


class TypeChecker:
    """One checking session, reused: a short tool costs under a millisecond."""

    def __init__(self, api: HostApi) -> None:
        try:
            stub = tree_of(api.stub)
        except SyntaxError as error:
            raise ToolError(f"The host's stub is not Python: line {error.lineno}, {error.msg}.") from None
        self._functions = {node.name: node for node in ast.walk(stub) if isinstance(node, ast.FunctionDef)}
        self._methods = {
            node.name: [member.name for member in node.body if isinstance(member, ast.FunctionDef)]
            for node in stub.body
            if isinstance(node, ast.ClassDef)
        }
        unmentioned = [name for name in api.schemas if not re.search(rf"\b{re.escape(name)}\b", api.stub)]
        self._stub = "\n".join([_TYPING, api.stub, *(f"{name} = Any" for name in unmentioned)])
        self._lock = threading.Lock()
        self._closed = False
        self._checks = 0
        self._opened = ExitStack()
        self._session: monty.MontySession | None = None

    def check(self, source: str) -> None:
        """Raise ToolError if the source could not work against the host's API."""
        source = re.sub(r"(?m)^from __future__ import .*", "", source)  # it may only stand first
        with self._lock:
            self._checks += 1
            if self._checks % _CHECKS_PER_SESSION == 0:
                self._stop()
            for last_try in (False, True):
                try:
                    self._session = self._session or self._start()
                    self._session.feed_run(f"{_FIRST_LINE}\n{source}")
                except monty.MontyTypingError as error:
                    self._raise_if_fatal(json.loads(error.display()))
                    self._parse_only(source)
                    return
                except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
                    _raise_unless_checked(error)
                    return
                except monty.MontyError as error:
                    self._stop()
                    if last_try:
                        raise ToolError(f"The source could not be checked ({error}). Simplify it.") from None

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._stop()

    def _start(self) -> monty.MontySession:
        if self._closed:
            raise Closed
        pool = open_pool(seconds=1)
        self._opened.callback(pool.__exit__, None, None, None)
        checkout = pool.checkout(type_check=True, type_check_stubs=self._stub, type_check_format="json")
        return self._opened.enter_context(checkout)

    def _stop(self) -> None:
        self._session = None
        with suppress(monty.MontyError):
            self._opened.close()

    def _parse_only(self, source: str) -> None:
        assert self._session
        try:
            self._session.feed_run(f"{_FIRST_LINE}\n{source}", skip_type_check=True)
        except (monty.MontyRuntimeError, monty.MontySyntaxError) as error:
            _raise_unless_checked(error)

    def _raise_if_fatal(self, findings: list[dict[str, Any]]) -> None:
        problems = [
            f"Line {finding['location']['row'] - 1}: {self._explained(finding['message'])}"
            for finding in findings
            if finding["filename"].endswith("main.py") and self._is_fatal(finding["code"], finding["message"])
        ]
        if problems:
            raise ToolError(" ".join(problems[:3]))

    def _is_fatal(self, code: str, message: str) -> bool:
        if " in union " in message or re.search(r"(found|type) `[^`]* \| ", message):
            return False  # only some of the possible values are wrong: the trial decides
        if code == "invalid-argument-type":
            return self._called(message) is not None
        return code in _FATAL

    def _called(self, message: str) -> ast.FunctionDef | None:
        called = re.search(r"(?:function|method) `(?:\w+\.)?(\w+)`", message)
        return self._functions.get(called[1]) if called else None

    def _explained(self, message: str) -> str:
        missing = re.match(r"Object of type `(\w+)` has no attribute `(\w+)`", message)
        if missing and (methods := self._methods.get(missing[1])):
            near = difflib.get_close_matches(missing[2], methods, n=2, cutoff=0.7)
            choices = [self._heading(self._functions[name]) for name in near] or methods
            return f"{missing[1]} has no {missing[2]}. Use one of: {', '.join(choices)}."
        if function := self._called(message):
            return f"{message}. Call it as {self._heading(function)}."
        return with_advice(f"{message}.")

    @staticmethod
    def _heading(function: ast.FunctionDef) -> str:
        return f"{function.name}({re.sub(r'^self(, )?', '', ast.unparse(function.args))})"


def _raise_unless_checked(error: monty.MontyRuntimeError | monty.MontySyntaxError) -> None:
    if not isinstance(error.exception(), ValueError):
        where = "".join(f"Line {frame.line - 1}: " for frame in error.traceback()[-1:])
        raise ToolError(where + with_advice(error.display("msg"))) from None
