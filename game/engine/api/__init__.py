"""What a tool can ask of `world`.

It is written once, as annotated methods: the sandbox's stand-in, the type stub, the model's reference
and docs/api.md are generated from them. Saved worlds hold tool source, so it is a stored format too.
"""

from game.engine.api.acting import Acting
from game.engine.api.living import Living
from game.engine.api.making import Making
from game.engine.api.patterns import Patterns
from game.engine.api.shaping import Shaping

PARTS = Acting, Living, Making, Patterns, Shaping


class Api(Acting, Living, Making, Patterns, Shaping):
    """The `world` of one use."""
