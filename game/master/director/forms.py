"""An act as the model is offered it: which are offered, what is asked of each, and what answers mean."""

from dataclasses import dataclass
from typing import Any

from game.master.director import sites
from game.master.director.briefing import Brief
from game.master.director.repertoire import FORGED, WONDER, Repertoire, forges
from game.master.lines import one_line
from ttc_lib import BadReply, Tool

OFFERED = 4
OFFERED_TO_THE_HOST = 5
FORGE_REST = 170.0  # seconds from one new tool to the next
PLACED = frozenset({"spot", "far"})  # parameters that are given a tile when the act is carried out
PICTURED = {"creature": "creatures", "scenery": "scenery", "thing": "things", "color": "colors"}
NAMES = frozenset({"name", "guardian", "subject", "to", *PICTURED})
LONGEST_NAME, LONGEST_TEXT = 40, 150


@dataclass(frozen=True)
class Form:
    act: Tool
    choices: dict[str, dict[str, Any]]
    fields: dict[str, dict[str, Any]]  # the schema of each
    hindrance: str = ""  # why it cannot be done now; such an act is offered only for an instruction

    def read(self, answer: dict[str, Any]) -> dict[str, Any]:
        """The act's arguments, but for those that need the world or the forge."""
        if self.hindrance:
            raise BadReply(self.hindrance)
        args = {}
        for name, schema in self.fields.items():
            value = answer.get(name)
            if "enum" in schema and value not in schema["enum"]:
                raise BadReply(f"{name} must be one of: {', '.join(map(str, schema['enum'][:40]))}.")
            if name in self.choices:
                value = self.choices[name][str(value)]
            elif "maxLength" in schema:
                value = _text(name, value, schema["maxLength"])
            args[name] = value
        return args


def offered(repertoire: Repertoire, brief: Brief, always: str = "") -> list[Form]:
    """The acts nearest to the context among those that are possible, the nearest first.

    If the budget allows a new tool, one of them makes one, so that something always fits. An instruction
    is offered what is impossible too: the model would have to pick something else, where the host should be
    told why not.
    """
    ranked = (repertoire.meant_by if brief.instruction else repertoire.nearest)(brief.context)
    forging = {act.name for act in ranked if forges(act)}
    rested = all(brief.time - act.time >= FORGE_REST for act in brief.acts if act.tool in forging)
    forms = [
        form
        for act in ranked
        if brief.instruction or (_is_affordable(repertoire, brief, act.name) and (rested or not forges(act)))
        if (form := _form(repertoire, brief, act)) and (brief.instruction or not form.hindrance)
    ]
    chosen = forms[: OFFERED_TO_THE_HOST if brief.instruction else OFFERED]
    if not any(forges(form.act) for form in chosen):
        chosen += [form for form in forms if forges(form.act)][:1]
    return chosen + [form for form in forms if form.act.name == always and form not in chosen]


def hindrance(repertoire: Repertoire, brief: Brief, name: str) -> str:
    """Why the world as it is does not allow an act, if it does not."""
    terms = repertoire.terms(name)
    lacking = [need for need in terms.needs if need not in brief.met]
    lacking += ["ever"] * (0 < terms.ever <= sum(act.tool == name for act in brief.acts))
    return repertoire.texts["lacks"][lacking[0]] if lacking else ""


def _is_affordable(repertoire: Repertoire, brief: Brief, name: str) -> bool:
    terms, soul = repertoire.terms(name), brief.digest.player.id
    done = (act for act in brief.acts if act.tool in (name, terms.rests_after) and act.soul == soul)
    rested = all(brief.time - act.time >= terms.rest for act in done)
    return rested and not 0 < terms.most < sum(act.tool == name for act in brief.standing)


def _form(repertoire: Repertoire, brief: Brief, act: Tool) -> Form | None:
    """None if a model cannot fill in one of its parameters."""
    choices = brief.choices | {WONDER: {wording: wording for wording in repertoire.wonders}}
    why_not = hindrance(repertoire, brief, act.name)
    fields: dict[str, dict[str, Any]] = {}
    for name in act.parameters.get("required", ()):
        schema = act.parameters["properties"][name]
        if choices.get(name):
            fields[name] = {"type": "string", "enum": list(choices[name])}
        elif name in choices:
            fields[name] = {"type": "string", "maxLength": LONGEST_NAME}
            why_not = why_not or repertoire.texts["lacks"][name]
        elif name == "far" and brief.instruction:
            fields["way"] = {"type": "string", "enum": [sites.HERE, *sites.WAYS]}
        elif name in brief.given or name in PLACED:
            continue
        elif "enum" in schema:
            fields[name] = {"enum": schema["enum"]}
        elif name in FORGED | NAMES or (schema.get("type") == "string" and "format" not in schema):
            fields[name] = {"type": "string", "maxLength": LONGEST_NAME if name in NAMES else LONGEST_TEXT}
        elif schema.get("type") in ("integer", "number", "boolean"):
            fields[name] = {key: schema[key] for key in ("type", "minimum", "maximum") if key in schema}
        else:
            return None
    return Form(act, {name: choices[name] for name in fields if name in choices}, fields, why_not)


def _text(name: str, value: Any, longest: int) -> str:
    text = one_line(value)
    if not 0 < len(text) < longest:  # at the limit, it was cut off
        raise BadReply(f"{name} must be text of 1 to {longest - 1} characters.")
    return text if name == "story" else text.rstrip(".")
