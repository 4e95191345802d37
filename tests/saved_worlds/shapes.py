"""What each stored record looks like. `python -m tests.saved_worlds.shapes` records it for a new format."""

import json
import sys

from msgspec import NODEFAULT, inspect, structs, to_builtins

from game.engine.records import Clock
from game.engine.world import World
from tests.saved_worlds import FORMATS, HERE


def recorded(version):
    return json.loads((HERE / f"format-{version}.json").read_bytes())


def present():
    """For each table, and each field of a record: the forms that it may take, and any default."""
    shapes = {}

    def forms(kind):
        if isinstance(kind, inspect.Metadata):
            return forms(kind.type)
        if isinstance(kind, inspect.UnionType):
            return sorted(form for each in kind.types for form in forms(each))
        if isinstance(kind, inspect.LiteralType):
            return sorted(map(repr, kind.values))
        if isinstance(kind, inspect.StructType):
            for field in kind.fields:
                shapes[f"{kind.cls.__name__}.{field.encode_name}"] = {"forms": forms(field.type)} | _default(
                    field
                )
            return [kind.cls.__name__]
        details = (
            f"{name}={detail(value)}" for name, value in structs.asdict(kind).items() if value is not None
        )
        return [f"{type(kind).__name__.removesuffix('Type')}({', '.join(details)})".removesuffix("()")]

    def detail(value):
        if isinstance(value, tuple):
            return "/".join(map(detail, value))
        return "|".join(forms(value)) if isinstance(value, inspect.Type) else str(value)

    for name, shape in {"clock": Clock, **{n: t.shape for n, t in World(Clock(0)).tables.items()}}.items():
        shapes[name] = {"forms": forms(inspect.type_info(shape))}
    return json.loads(json.dumps(shapes, sort_keys=True))


def more_than_additions(old, new):
    """The changes by which a record of the `old` shapes would be refused, or read differently."""
    records = {name.partition(".")[0] for name in old if "." in name}
    for name, shape in old.items():
        if name not in new:
            yield f"{name} is gone"
        elif not set(shape["forms"]) <= set(new[name]["forms"]):
            yield f"{name} has another type"
        elif "default" in shape and shape["default"] != new[name].get("default", NODEFAULT):
            yield f"{name} has another default"
    for name in new.keys() - old.keys():
        if name.partition(".")[0] in records and "default" not in new[name]:
            yield f"{name} has no default"


def _default(field):
    if field.required:
        return {}
    return {"default": to_builtins(field.default_factory() if field.default is NODEFAULT else field.default)}


if __name__ == "__main__":
    from game.engine.formats import FORMAT

    if FORMAT in FORMATS:
        sys.exit(f"Format {FORMAT} has been released. Raise FORMAT in game/engine/formats.py first.")
    lines = (f"{json.dumps(name)}: {json.dumps(shape)}" for name, shape in present().items())
    (HERE / f"format-{FORMAT}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
