"""The engine's side of a use: it shows entities to the sandbox, and checks all that comes back."""

import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any, get_type_hints

import msgspec

from game.engine import controls, limits
from game.engine.api import Api
from game.engine.api.reference import METHODS, signature
from game.engine.errors import Failure, Refusal
from game.engine.hunches import Call, Hunches
from game.engine.prelude import methods_for
from game.engine.records import Entity
from game.engine.stats import RESERVED
from game.engine.toolbox import Code
from game.engine.work import Work
from game.engine.world import MASTER, World

Step = tuple[list[tuple[str, dict[str, Any], list[str]]], list[Call]]
"""Changes to entities, and then recorded calls."""

_question = msgspec.json.Decoder(tuple[list[Step], Call, bool])
_ending = msgspec.json.Decoder(tuple[list[Step], str])


def run_tool(
    work: Work, code: Code, args: dict[str, Any], seed: int, hunches: Hunches, foreseen: Any = None
) -> str:
    """Run a tool, applying its changes to the world as they come, and return its message."""
    bridge = _Bridge(work, hunches, work.artifact or code.name)
    if foreseen is None:
        ending = _converse(bridge, code, args, seed)
    else:
        bridge.shown[work.user.id], ending = work.user, foreseen
    steps, message = _read(_ending, ending)
    bridge.apply(steps)
    return str(message)[: limits.TEXT]


def _converse(bridge: "_Bridge", code: Code, args: dict[str, Any], seed: int) -> Any:
    work = bridge.work
    entity_args = [
        n for n, value in args.items() if value is not None and controls.format_of(code, n) == "entity"
    ]
    ids = [work.user.id, *(args[name] for name in entity_args)]
    if any(entity_id not in work.world.entities for entity_id in ids):
        raise Refusal("That is no longer here.")
    methods = methods_for(code.source)
    artifact = work.artifact if ("artifact", False) in methods else ""
    told = bridge.foretell([("place", [], {})] if ("place", False) in methods else [])
    ids += [artifact, *(key for _, value, shape in told for key in _ids_in(value, shape))]
    payload = [code.takes, methods, [[work.user.id, args, entity_args, bridge.show(ids)]], artifact, told]
    decreed = work.user.id == MASTER and not (work.budget or work.artifact)
    seconds = limits.DECREE_SECONDS if decreed else limits.TOOL_SECONDS
    try:
        return work.toolbox.run(code, payload, seed, bridge.answer, seconds)[0]
    finally:
        if bridge.refusal:  # however the tool then ended
            raise bridge.refusal from None


class _Bridge:
    def __init__(self, work: Work, hunches: Hunches, asker: str) -> None:
        self.work, self.api = work, Api(work)
        self._hunches, self._asker, self._began = hunches, asker, len(work.world.journal)
        self.shown: dict[str, Entity] = {}
        self.calls = 0
        self.refusal: Refusal | None = None

    def foretell(self, sure: list[Call]) -> list[tuple[Call, Any, str]]:
        """The questions that are expected, each with its answer and the shape of that."""
        told, budget = [], self.work.budget
        for call in (*sure, *self._hunches.expected(self._asker)):
            with suppress(Failure, Refusal):  # if it is asked after all, it will end so again
                told.append((call, *_shaped(self._call(*call))))
        self.work.budget, self.calls = budget, 0  # nothing is spent until it is asked
        return told

    def show(self, ids: list[str]) -> list[dict[str, Any]]:
        """These entities, and those shown before, unless the sandbox already knows them as they are."""
        entities = self.work.world.entities
        fresh = {i: e for i in (*self.shown, *ids) if (e := entities.get(i)) and e is not self.shown.get(i)}
        if self.work.user.id in fresh and self.work.artifact in self.shown and self.work.artifact in entities:
            fresh[self.work.artifact] = entities[self.work.artifact]  # it is wherever its holder is now
        self.shown |= fresh
        return [as_dict(self.work.world, entity) for entity in fresh.values()]

    def answer(self, question: Any) -> list[Any]:
        """A value, its shape, the entities to learn, those that are gone, and whether nothing has changed."""
        world, (steps, call, quiet) = self.work.world, _read(_question, question)
        if quiet and len(world.journal) == self._began:  # or an answer in advance would have been no use
            self._hunches.heard(self._asker, call)
        try:
            self.apply(steps)
            value, shape = _shaped(self._call(*call))
        except Refusal as refusal:
            # Raised through the sandbox, this everyday event would cost a new interpreter.
            self.refusal = self.refusal or refusal
            return [None, "refused"]
        fresh, gone = self.show(_ids_in(value, shape)), [k for k in self.shown if k not in world.entities]
        return [value, shape, fresh, gone, len(world.journal) == self._began]

    def apply(self, steps: list[Step]) -> None:
        for changes, calls in steps:
            for entity_id, values, dropped in changes:
                if entity_id not in self.shown:
                    raise Failure("The tool changed an entity that it was not given.")
                if entity_id in self.work.world.entities:
                    self._change(self.work.entity(entity_id), values, dropped)
            for call in calls:
                self._call(*call)

    def _change(self, entity: Entity, values: dict[str, Any], dropped: list[str]) -> None:
        for key in (RESERVED - {"name", "description", "x", "y"}) & values.keys() | RESERVED & set(dropped):
            raise Failure(f"An entity's {key!r} cannot be changed or removed. See world.move and world.give.")
        for key, longest in (("name", limits.NAME), ("description", limits.TEXT)):
            if key in values:
                if not isinstance(values[key], str) or len(values[key]) > longest:
                    raise Failure(f"An entity's {key} is text of {longest} characters at most.")
                self.work.world.update(entity.id, **{key: values[key]})
        if "x" in values or "y" in values:
            at = self.work.world.bearer(entity)
            self._call("move", [entity.id, values.get("x", at.x), values.get("y", at.y)], {})
        stats = {key: value for key, value in values.items() if key not in RESERVED}
        if stats or dropped:
            self.work.set_stats(entity.id, stats, tuple(dropped))

    def _call(self, name: str, positional: list[Any], named: dict[str, Any]) -> Any:
        self.calls += 1
        if self.calls > limits.CALLS:
            raise Failure(f"The tool called world more than {limits.CALLS:,} times.")
        if name not in METHODS:
            raise Failure(f"world.{name[: limits.NAME]} does not exist.")
        try:
            arguments = _binder(name)(positional, named)
        except (msgspec.ValidationError, TypeError) as error:
            problem = str(error).replace("`$.", "`")
            raise Failure(f"world.{name}: {problem}. Use world.{signature(name, typed=False)}.") from None
        return METHODS[name](self.api, **arguments)


def _shaped(value: Any) -> tuple[Any, str]:
    if isinstance(value, Code):
        return [value.source, value.stateless, value.takes, methods_for(value.source)], "value"
    if isinstance(value, Entity):
        return value.id, "entity"
    if isinstance(value, list) and value and isinstance(value[0], Entity):
        return [entity.id for entity in value], "entities"
    return value, "value"


def _ids_in(value: Any, shape: str) -> list[str]:
    return [value] if shape == "entity" else value if shape == "entities" else []


def as_dict(world: World, entity: Entity) -> dict[str, Any]:
    """An entity as a tool sees it."""
    at = world.bearer(entity)
    shown = {
        "id": entity.id,
        "kind": entity.kind,
        "name": entity.name,
        "description": entity.description,
        "x": at.x,
        "y": at.y,
        "place": at.place,
        "holder": entity.holder,
        "player": entity.player,
    }
    if entity.away:
        shown["away"] = True
    if entity.binding:
        shown["tool"] = entity.binding.tool
    return shown | entity.stats


def _read(decoder: msgspec.json.Decoder[Any], message: Any) -> Any:
    # Encoding refuses lone surrogates, which could never be saved or sent.
    try:
        return decoder.decode(msgspec.json.encode(message))
    except (msgspec.MsgspecError, ValueError, OverflowError, RecursionError) as error:
        raise Failure(f"The tool gave a value that a world cannot hold: {error}") from None


@cache
def _binder(name: str) -> Callable[[list[Any], dict[str, Any]], dict[str, Any]]:
    """A function that checks a call's arguments against the method's annotations."""
    hints = get_type_hints(METHODS[name], include_extras=True)
    parameters = list(inspect.signature(METHODS[name]).parameters.values())[1:]
    fixed = [p for p in parameters if p.kind is not p.VAR_KEYWORD]
    names = [p.name for p in fixed]
    fields: list[Any] = [
        (p.name, hints[p.name], *([] if p.default is p.empty else [p.default])) for p in fixed
    ]
    shape = msgspec.defstruct(name, fields, forbid_unknown_fields=len(fixed) == len(parameters))

    def bind(positional: list[Any], named: dict[str, Any]) -> dict[str, Any]:
        if len(positional) > len(names) or any(key in named for key in names[: len(positional)]):
            raise TypeError("too many arguments")
        given = dict(zip(names, positional, strict=False)) | named
        return given | msgspec.structs.asdict(msgspec.convert(given, shape))

    return bind
