"""An act as the model is offered it: which are offered, what is asked of each, and what answers mean."""

from dataclasses import dataclass
from typing import Any

from game.master.director import sites
from game.master.director.briefing import Brief
from game.master.director.repertoire import FORGED, Repertoire, forges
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

    def read(self, answer: dict[str, Any]) -> dict[str, Any]:
        """The act's arguments, but for those that need the world or the forge."""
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

    If the budget allows a new tool, one of them makes one, so that something always fits.
    """
    ranked = repertoire.nearest(brief.context)
    choices = brief.choices | {"wonder": repertoire.wonders(brief.context)}
    forging = {act.name for act in ranked if forges(act)}
    rested = all(brief.time - act.time >= FORGE_REST for act in brief.acts if act.tool in forging)
    forms = [
        form
        for act in ranked
        if _is_affordable(repertoire, brief, act.name) and (rested or brief.instruction or not forges(act))
        if (form := _form(act, brief, choices))
    ]
    chosen = forms[: OFFERED_TO_THE_HOST if brief.instruction else OFFERED]
    if not any(forges(form.act) for form in chosen):
        chosen += [form for form in forms if forges(form.act)][:1]
    return chosen + [form for form in forms if form.act.name == always and form not in chosen]


def _is_affordable(repertoire: Repertoire, brief: Brief, name: str) -> bool:
    terms, soul = repertoire.terms(name), brief.digest.player.id
    done = [act for act in brief.acts if act.tool == name]
    if not brief.met >= set(terms.needs) or 0 < terms.ever <= len(done):
        return False
    if brief.instruction:
        return True
    rested = all(brief.time - act.time >= terms.rest for act in done if act.soul == soul)
    return rested and sum(act.tool == name for act in brief.standing) <= terms.most


def _form(act: Tool, brief: Brief, choices: dict[str, dict[str, Any]]) -> Form | None:
    """None if there is nothing to choose for one of its parameters."""
    fields: dict[str, dict[str, Any]] = {}
    for name in act.parameters.get("required", ()):
        schema = act.parameters["properties"][name]
        if name in choices:
            fields[name] = {"type": "string", "enum": list(choices[name])}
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
    if any(schema.get("enum") == [] for schema in fields.values()):
        return None
    return Form(act, {name: choices[name] for name in fields if name in choices}, fields)


def _text(name: str, value: Any, longest: int) -> str:
    text = one_line(value)
    if not 0 < len(text) < longest:  # at the limit, it was cut off
        raise BadReply(f"{name} must be text of 1 to {longest - 1} characters.")
    return text if name == "story" else text.rstrip(".")
