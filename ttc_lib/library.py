"""Keeping and running tools: the part of ToolManager that needs neither a model nor an index."""

import difflib
import json
import threading
import weakref
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from ttc_lib.arguments import ArgumentChecker, checked_schema, refined
from ttc_lib.call_log import MAX_TEXT, CallLog
from ttc_lib.errors import ToolError, UnknownTool
from ttc_lib.host_api import HostApi
from ttc_lib.sandbox import Sandbox
from ttc_lib.store import Call, Store, Summary, Usage
from ttc_lib.tool import TOOL_CREATION, Schema, Tool
from ttc_lib.vetting import MAX_NAME, Vetter, checked_text

MAX_DESCRIPTION = 4_000
IDLE_SANDBOXES = 4


class Library:
    def __init__(self, folder: str | Path, api: HostApi | None, seconds: float, memory: int) -> None:
        self.folder = Path(folder).expanduser().absolute()
        self.api = api or HostApi()
        self._seconds, self._memory = seconds, memory
        self._vetter = Vetter(self.api)
        self._store = Store(self.folder)
        self._log = CallLog(self._store)
        self._lock, self._vetted_lock = threading.RLock(), threading.RLock()
        self._vetted: dict[tuple[str, int | None], Tool] = {}
        self._checkers: dict[str, tuple[Tool, ArgumentChecker]] = {}
        self._changed: set[str] = set()
        self.revision = 0
        """It rises whenever this library stores a tool."""
        self._withdrawn: set[str] = set()
        self._idle: list[Sandbox] = []
        self._parts = ExitStack()
        for close in (self._store.close, self._log.close, self._vetter.close):
            self._parts.callback(close)
        self._parts.callback(close_all, self._idle)
        # A script that never calls close() still gets its log written and its index sealed.
        self._finalizer = weakref.finalize(self, self._parts.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Write the log, and end every process that this library started."""
        self._finalizer()
        self._vetted.clear()

    @property
    def trouble(self) -> str:
        """Why nothing can be stored for now, as on a full disk; or "". Stored tools still run."""
        return self._store.trouble

    def vet(self, source: str, name: str | None = None) -> Tool:
        """Check syntax, imports and types, and return the tool without storing it."""
        return self._vetter.vet(source, name)

    def add_tool(
        self,
        source: str,
        description: str | None = None,
        *,
        name: str | None = None,
        tags: Iterable[str] = (),
        how: str = "added",
        parameters: Schema | None = None,
    ) -> Tool:
        """Vet and store the caller's source. Other source under a known name makes a new version."""
        tool = self.vet(source, name)
        if parameters is not None:
            tool = replace(tool, parameters=refined(tool.parameters, checked_schema(parameters)))
        with self._lock:
            if (latest := self._store.load(tool.name)) and latest.source == tool.source:
                tool = replace(tool, checked_by=latest.checked_by, examples=latest.examples)
            description = tool.description if description is None else description
            return self._save(replace(tool, description=description, tags=tag_tuple(tags), how=how))

    def get_tool(self, name: str, version: int | None = None) -> Tool:
        """The latest version of a tool, or the one asked for, ready to run."""
        if not isinstance(name, str):
            raise ToolError(f"A tool's name is text, not {type(name).__name__}.")
        if name in self._withdrawn:
            raise UnknownTool(name, [])
        if tool := self._vetted.get((name, version)):
            return tool
        if name == TOOL_CREATION.name:
            return TOOL_CREATION
        if stored := name.isascii() and self._store.load(name, version):
            tool = self._vetted_again(stored)
            with self._vetted_lock:  # not _lock, which is held while the disk takes a new tool
                if self._store.load(name, version) == stored:
                    self._vetted[name, version] = tool
            return tool
        if name.isascii() and (real_name := self._store.alias(name)):
            return self.get_tool(real_name, version)
        if name in self:
            raise ToolError(
                f"{name} has no version {version}. Its latest is {self.versions(name)[-1].version}."
            )
        raise UnknownTool(name, self._suggestions(name))

    def __contains__(self, name: str) -> bool:
        return name.isascii() and self._store.has(name)

    def offerable(self, names: Iterable[str]) -> Iterator[Tool]:
        """Those of the named tools that pass vetting."""
        for name in names:
            with suppress(ToolError):
                yield self.get_tool(name)

    def list_tools(self, tags: Iterable[str] = ()) -> list[Tool]:
        """The latest version of each stored tool that has all of these tags, by name."""
        return self._store.latest(tag_tuple(tags))

    def summaries(self) -> list[Summary]:
        """The labels of every tool, by name. In a large library it is much quicker than `list_tools`."""
        return self._store.summaries()

    def made_at(self) -> dict[str, float]:
        """When each tool's latest version was stored, in seconds since the epoch, the oldest first."""
        return self._store.made_at()

    def versions(self, name: str) -> list[Tool]:
        """Every version of a tool, oldest first."""
        if name not in self:
            raise UnknownTool(name, self._suggestions(name))
        return self._store.versions(name)

    def restore_tool(self, name: str, version: int) -> Tool:
        """Make a copy of an old version the latest one."""
        return self._save(self.get_tool(name, version))

    def withdraw_tool(self, name: str) -> None:
        """Refuse a tool from now on, ahead of a `delete_tool` that must wait. It never touches the disk."""
        self._withdrawn.add(name)

    def delete_tool(self, name: str) -> None:
        """Remove a tool with all of its versions and its log."""
        if name == TOOL_CREATION.name:
            raise ToolError(f"{name} is built in, and cannot be deleted.")
        versions = self.versions(name)
        self._log.flush()
        with self._lock:
            self._store.delete(name)
            with self._vetted_lock:
                for version in (None, *(tool.version for tool in versions)):
                    self._vetted.pop((name, version), None)
            self._checkers.pop(name, None)
            self._withdrawn.discard(name)
            self._changed.add(name)

    def execute_tool(
        self, name: str, arguments: Mapping[str, Any] | None = None, *, context: str | None = None
    ) -> str:
        tool = self.get_tool(name)
        try:
            payload = self._checker(tool).checked({} if arguments is None else arguments)
            with self._sandbox() as sandbox:
                result = sandbox.run(tool.name, tool.source, payload)
        except ToolError as error:
            self.log_call(tool.name, False, context, error=str(error))
            raise
        self.log_call(tool.name, True, context)
        return as_text(result)

    def log_call(self, name: str, ok: bool, context: str | None = None, *, error: str | None = None) -> None:
        """Log a call that the host ran in a sandbox of its own. This never waits for the disk."""
        self._log.add(name, ok, context, error)

    def teach(self, name: str, requests: Iterable[str]) -> None:
        """Have a tool found by these requests, as if it had served them. No call is counted."""
        name = self.get_tool(name).name
        self._store.teach(name, [checked_text(request, "A request", MAX_TEXT) for request in requests])
        with self._lock:
            self._changed.add(name)

    def recent_calls(self, name: str | None = None, limit: int = 100) -> list[Call]:
        """The latest calls, newest first."""
        self._log.flush()
        return self._store.calls(name, limit)

    def usage(self) -> dict[str, Usage]:
        """How often each tool was called, and how often it failed, over the library's whole life."""
        self._log.flush()
        return self._store.usage()

    def served_requests(self) -> dict[str, list[str]]:
        """The latest distinct requests that each tool has served."""
        self._log.flush()
        return self._store.requests()

    def _save(self, tool: Tool) -> Tool:
        self._vetter.checked_name(tool.name)
        checked_text(tool.description, "A tool's description", MAX_DESCRIPTION)
        checked_text(tool.how, "The label `how`", MAX_NAME)
        with self._lock:
            tool = self._store.save(tool)
            self.revision += 1
            with self._vetted_lock:
                self._vetted[tool.name, None] = self._vetted[tool.name, tool.version] = tool
            self._withdrawn.discard(tool.name)
            self._changed.add(tool.name)
        return tool

    def _forget_latest(self) -> None:
        """Another process has written, and may have replaced or deleted any tool."""
        for name, version in list(self._vetted):
            if version is None:
                del self._vetted[name, version]

    def _vetted_again(self, stored: Tool) -> Tool:
        try:
            fresh = self.vet(stored.source, stored.name)
            parameters = fresh.parameters
            if stored.parameters != parameters:
                parameters = refined(parameters, checked_schema(stored.parameters))
        except ToolError as error:
            raise ToolError(f"The stored tool {stored.name} does not pass vetting. {error}") from None
        return replace(stored, source=fresh.source, parameters=parameters)

    def _suggestions(self, name: str) -> list[str]:
        return difflib.get_close_matches(name[:MAX_NAME], self._store.made_at(), n=3, cutoff=0.5)

    def _checker(self, tool: Tool) -> ArgumentChecker:
        known = self._checkers.get(tool.name)
        if known is None or known[0] is not tool:
            known = self._checkers[tool.name] = (tool, ArgumentChecker(tool))
        return known[1]

    @contextmanager
    def _sandbox(self) -> Iterator[Sandbox]:
        """A sandbox for this thread alone, so that a slow host function holds up no other call."""
        try:
            sandbox = self._idle.pop()
        except IndexError:
            sandbox = Sandbox(self.api, seconds=self._seconds, memory=self._memory)
        try:
            yield sandbox
        finally:
            if len(self._idle) < IDLE_SANDBOXES and self._finalizer.alive:
                self._idle.append(sandbox)
            else:
                sandbox.close()


def as_text(result: Any) -> str:
    """A result as callers get it: text as it is, and anything else as JSON."""
    return result if isinstance(result, str) else json.dumps(result, ensure_ascii=False)


def tag_tuple(tags: Iterable[str]) -> tuple[str, ...]:
    tags = [tags] if isinstance(tags, str) else tags
    return tuple(dict.fromkeys(checked_text(tag, "A tag", MAX_NAME) for tag in tags))


def close_all(parts: list[Any]) -> None:
    while parts:
        parts.pop().close()
