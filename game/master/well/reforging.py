"""A wish that starts "Reforge my …" names an artifact of its wisher's, and says how it is to change."""

import re
from dataclasses import dataclass, replace

from game.engine.errors import Refusal
from game.engine.records import Entity
from game.engine.world import World
from game.master.forge.forge import Forged
from game.master.forge.triggers import When
from game.master.well import charms
from game.master.well.known import reforgeable

_OPENING = re.compile(r"\s*reforge\s+", re.IGNORECASE)


@dataclass(frozen=True)
class Reforging:
    base: Entity
    change: str  # such as "it also heals me"

    @property
    def whole_wish(self) -> str:
        return f"{self.base.description.rstrip('.')}; {self.change}"

    def with_trigger(self, forged: Forged) -> Forged:
        """A charm stays one, unless the change gives it another trigger."""
        binding = self.base.binding
        if forged.when or binding is None or binding.trigger is None:
            return forged
        renewal = forged.lasts if charms.is_steady(binding) else 0
        return replace(forged, when=When(binding.trigger, binding.about, renewal or binding.cooldown))


def read(world: World, soul: str, wish: str) -> Reforging | None:
    """None for any other wish. Raises Refusal if it names nothing that can be reforged."""
    if not (opening := _OPENING.match(wish)):
        return None
    held = reforgeable(world, soul)
    for base in sorted(held, key=lambda each: -len(each.name)):  # "Wand II" before "Wand"
        shape = rf"(?:my |the )?{re.escape(base.name)}(?!\w)[\s,:;]*(?:so\b(?: that\b)?)?\s*(.*)"
        if found := re.fullmatch(shape, wish[opening.end() :], re.IGNORECASE | re.DOTALL):
            if not found[1]:
                raise Refusal(f"Say how it is to change: “Reforge my {base.name} so that it also heals me”.")
            return Reforging(base, found[1])
    names = ", ".join(each.name for each in held[:6]) or "none yet"
    raise Refusal(f"Only a wished artifact that you hold can be reforged. You hold: {names}.")
