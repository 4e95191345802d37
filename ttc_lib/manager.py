"""The library's front door: make, find and run tools."""

import threading
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ttc_lib.errors import ModelError, ToolError
from ttc_lib.finder import SearchableLibrary
from ttc_lib.library import MAX_DESCRIPTION, tag_tuple
from ttc_lib.making.order import ATTEMPTS, Fallback, OnEvent, Order, PromptMaker, Trial, checked_examples
from ttc_lib.sleeping.course import Course
from ttc_lib.sleeping.precedents import Precedent, precedent
from ttc_lib.store import Usage
from ttc_lib.tool import TOOL_CREATION, Example, Schema, Tool
from ttc_lib.vetting import checked_text


class ToolManager(SearchableLibrary):
    """A folder of tools, and a model that writes more. It is synchronous and thread-safe."""

    def create_tool(
        self,
        name: str | None = None,
        description: str = "",
        *,
        parameters: Schema | None = None,
        examples: Iterable[Example] | None = None,
        trial: Trial | None = None,
        prompt: PromptMaker | None = None,
        fallback: Fallback | None = None,
        reuse: bool = True,
        attempts: int = ATTEMPTS,
        tags: Iterable[str] = (),
        on_event: OnEvent | None = None,
        cancel: threading.Event | None = None,
        priority: int = 0,
    ) -> Tool:
        """Return a stored tool that does the job: one that was there, or else a new one that has passed.

        A new tool must pass `examples` and `trial`. With neither, the model writes test cases separately.
        """
        from ttc_lib.arguments import checked_schema
        from ttc_lib.making.reuse import existing_tool

        order = Order(
            name=None if name is None else self._vetter.checked_name(name),
            description=_wording(description, "A tool's description"),
            parameters=None if parameters is None else checked_schema(parameters),
            examples=checked_examples(examples),
            trial=trial,
            prompt=prompt,
            fallback=fallback,
            attempts=attempts,
            on_event=on_event,
            cancel=cancel,
            priority=priority,
            model=self.model,
        )
        labels = tag_tuple(tags)
        if reuse:
            with self._sandbox() as sandbox:
                found = existing_tool(order, self, sandbox)
            if found:
                return self._reused(found, order, labels)
        tool = self._forged(order)
        with self._lock:
            while name is None and tool.name in self:  # a name of the model's choosing replaces nothing
                fresh = self.vet(tool.source, _next_name(tool.name))
                tool = replace(tool, name=fresh.name, source=fresh.source)
            tool = self._save(replace(tool, tags=labels))
        order.report("stored", tool.name)
        return tool

    def improve_tool(
        self,
        name: str,
        change: str,
        *,
        description: str | None = None,
        examples: Iterable[Example] | None = None,
        trial: Trial | None = None,
        prompt: PromptMaker | None = None,
        attempts: int = ATTEMPTS,
        on_event: OnEvent | None = None,
        cancel: threading.Event | None = None,
        priority: int = 0,
    ) -> Tool:
        """Have the model write a new version, which must pass the earlier examples and the new ones."""
        earlier = self.get_tool(name)
        added = checked_examples(examples)
        order = Order(
            name=self._vetter.checked_name(earlier.name),
            description=_wording(description or earlier.description, "A tool's description"),
            examples=(*(example for example in earlier.examples if example not in added), *added),
            trial=trial,
            prompt=prompt,
            attempts=attempts,
            on_event=on_event,
            cancel=cancel,
            priority=priority,
            model=self.model,
            earlier=earlier,
            change=_wording(change, "The change"),
        )
        tool = self._save(replace(self._forged(order), tags=earlier.tags))
        order.report("stored", tool.name)
        return tool

    def execute_tool(
        self, name: str, arguments: Mapping[str, Any] | None = None, *, context: str | None = None
    ) -> str:
        """Run a tool. `context` is the request that the call serves; retrieval learns from it."""
        if name != TOOL_CREATION.name:
            return super().execute_tool(name, arguments, context=context)
        from ttc_lib.serving import serve_creation

        return serve_creation(self, arguments, {})

    def handle_call(self, call: object, *, context: str | None = None) -> dict[str, str]:
        """Serve a model's raw tool call, and return the message to send back. A failure is a message too."""
        from ttc_lib.serving import reply_to

        return reply_to(call, self, context)

    def export_tools(self, folder: str | Path, names: Iterable[str] | None = None) -> list[Path]:
        """Write each tool, or those named, to a plain `.py` file."""
        from ttc_lib.files import write_tool

        tools = self.list_tools() if names is None else [self.get_tool(name) for name in names]
        return [write_tool(tool, Path(folder), self._vetter) for tool in tools]

    def import_tools(self, path: str | Path) -> list[Tool]:
        """Store a `.py` file, or all in a folder, if every one passes vetting and its own examples."""
        from ttc_lib.files import read_tools

        with self._sandbox() as sandbox:
            tools = read_tools(Path(path), self._vetter, sandbox)
        return [self._save(tool) for tool in tools]

    def record_verdict(self, name: str, kept: bool) -> None:
        """Note that a user kept or refused the latest version of a tool. This writes to the disk."""
        self._store.add_verdict(self.get_tool(name), 1 if kept else -1)

    def worth_learning(self, tags: Iterable[str] = ()) -> list[Precedent]:
        """Those tools with all of these tags that passed a check, and that were not refused or failing."""
        served, usage, verdicts = self.served_requests(), self.usage(), self._store.verdicts()
        judged = (
            precedent(
                tool,
                served.get(tool.name, ()),
                usage.get(tool.name, Usage()),
                verdicts.get((tool.name, tool.version), 0),
            )
            for tool in self.list_tools(tags)
            if tool.name not in self._withdrawn
        )
        return list(filter(None, judged))

    def course(self, tags: Iterable[str] = ()) -> Course:
        """Lessons and an exam for `sleep`, from the tools worth learning. The exam stores nothing."""
        from ttc_lib.sleeping.own_course import own_course

        return own_course(self.worth_learning(tags), self.api, self._forged)

    def _forged(self, order: Order) -> Tool:
        from ttc_lib.making.forge import Forge

        if (model := order.model) is None:
            raise ModelError('Writing a tool needs a model, such as model="builtin". Or use add_tool.')
        if order.attempts < 1:
            raise ToolError("attempts must be at least 1.")
        with self._sandbox() as sandbox:
            return Forge(order, model, self._vetter, sandbox).make()

    def _reused(self, tool: Tool, order: Order, tags: tuple[str, ...]) -> Tool:
        """Make the tool answer to the name and tags that were asked for, and remember its new examples."""
        examples = (*tool.examples, *(example for example in order.examples if example not in tool.examples))
        tool = self._save(replace(tool, tags=tag_tuple(tool.tags + tags), examples=examples))
        if order.name and order.name != tool.name:
            self._store.add_alias(order.name, tool.name)
        order.report("reused", tool.name)
        return tool


def _wording(text: str, what: str) -> str:
    if not (text := checked_text(text, what, MAX_DESCRIPTION).strip()):
        raise ToolError(f"{what} is empty. Say in a sentence what the tool should do.")
    return text


def _next_name(name: str) -> str:
    stem, _, number = name.rpartition("_")
    return f"{stem}_{int(number) + 1}" if stem and number.isdigit() else f"{name[:60]}_2"
