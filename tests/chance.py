"""Seeded inputs for property tests. WISHFORGE_EXAMPLES=20 tries twenty times as many."""

import os
from functools import cache

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from msgspec import inspect

NUMBERS = st.integers(-20, 20) | st.floats() | st.sampled_from([2**31, -(2**63), 10**30, 1e-320, 1e15])
TEXTS = st.text(max_size=8) | st.sampled_from(
    ["", "\0", "\ud800", "a\nb", "🧲", "<b>", "#12", "red", "x" * 300]
)
JSON = st.recursive(
    st.none() | st.booleans() | NUMBERS | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


def seeded(examples):
    return settings(
        max_examples=examples * int(os.environ.get("WISHFORGE_EXAMPLES", 1)),
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.explicit, Phase.generate, Phase.shrink],
        suppress_health_check=list(HealthCheck),
    )


def shaped_like(kind, *words):
    """JSON of a message's shape, so that it gets past the first check, with values that nobody would send."""

    @cache
    def struct(cls):
        fields = inspect.type_info(cls).fields
        required, optional = (
            {f.encode_name: of(f.type) for f in fields if f.required is r} for r in (True, False)
        )
        return st.fixed_dictionaries(required, optional=optional)

    def of(info):
        match info:
            case inspect.Metadata():
                return of(info.type)
            case inspect.StructType():
                return st.deferred(lambda: struct(info.cls))
            case inspect.UnionType():
                return st.one_of(*map(of, info.types))
            case inspect.LiteralType():
                return st.sampled_from(info.values)
            case inspect.TupleType():
                return st.tuples(*map(of, info.item_types)).map(list)
            case inspect.CollectionType() if info.min_length:
                return of(info.item_type).map(lambda item: [item] * info.min_length)
            case inspect.CollectionType():
                return st.lists(of(info.item_type), max_size=5)
            case inspect.DictType():
                return st.dictionaries(of(info.key_type), of(info.value_type), max_size=3)
        plain = {
            inspect.StrType: st.sampled_from(words) | TEXTS if words else TEXTS,
            inspect.IntType: NUMBERS.filter(lambda number: isinstance(number, int)),
            inspect.FloatType: NUMBERS,
            inspect.BoolType: st.booleans(),
            inspect.NoneType: st.none(),
        }
        return plain.get(type(info), JSON)

    return of(inspect.type_info(kind))
