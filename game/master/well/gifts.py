"""From a forged tool to an artifact, and to the offer in which its wisher finds it."""

from collections.abc import Container, Sequence
from typing import Any

import msgspec

from game.engine import limits, stats
from game.engine.commits import Outcome
from game.engine.engine import Engine
from game.engine.errors import Failure, Refusal
from game.engine.records import Entity, Request
from game.engine.world import World, slug
from game.master.forge.forge import Forged
from game.master.names import unused
from game.master.well import charms

GIFT, MATCH = "open_gift", "open_match"  # the tools that answer an offer
CREDITS = "credit"  # the tool by which a world with a story counts a deed


def bind_forged(engine: Engine, forged: Forged, text: str, name: str = "") -> Outcome:
    """Make a certified, priced artifact that nobody holds, and give its id as the message.

    A charm rests until it comes into a soul's hands.
    """
    spendable = {name for name, stat in engine.world.stats.items() if stat.weight and not stat.springs_back}
    made = engine.execute(
        "forge_artifact",
        {
            "name": name or forged.name,
            "emoji": forged.emoji,
            "tool": forged.tool.name,
            "wish": text[: limits.TEXT],
            "proof": msgspec.to_builtins(forged.proof),
            "power": forged.power,
            "stats": list(stats.starting(engine.world)),
            "when": trigger_of(forged, spendable),
        },
    )
    if made.success and charms.is_charm(artifact := engine.world.entities[made.message]):
        charms.wear(engine, artifact, worn=False)
    return made


def wrap(engine: Engine, request: Request, forged: Forged, text: str, base: Entity | None = None) -> str:
    """The id of an offer of what was forged, which nobody holds yet. Raises Refusal."""
    args = {"refund": request.refund, "wish": request.text, "base": base.id if base else ""}
    return _wrapped(engine, request, forged, text, GIFT, args)


def offer_matches(engine: Engine, request: Request, matches: Sequence[Forged], reason: str) -> None:
    """Offer each match or, if there is none, just to keep the wish. Earlier such offers are withdrawn."""
    with engine.upkeep():
        for offer in engine.world.held(request.soul):
            if offer.binding and offer.binding.tool == MATCH:
                engine.world.remove(offer.id)
    args = {"wish": request.text, "price": request.refund}
    for match in matches:
        gift = _wrapped(engine, request, match, match.tool.description, MATCH, args)
        _done(engine.execute("hand_over", {"gift": gift, "soul": request.soul}))
    if not matches:
        told = f"“{request.text}”\n{reason}"[: limits.TEXT]
        _done(engine.execute("offer_keeping", args | {"soul": request.soul, "reason": told}))


def prize_of(world: World, artifact: Entity) -> Entity:
    """What an offer holds. Any other artifact is its own."""
    offers = artifact.binding is not None and artifact.binding.slot == "offer"
    return next((each for each in world.held(artifact.id) if offers and each.binding), artifact)


def _wrapped(
    engine: Engine, request: Request, forged: Forged, text: str, opener: str, args: dict[str, Any]
) -> str:
    world = engine.world
    prize = _done(bind_forged(engine, forged, text, _own_name(world, request.soul, forged.name)))
    wisher = world.entities.get(request.soul)
    credits = wisher is not None and wisher.player and "quest" in wisher.stats and _has(engine, CREDITS)
    return _done(
        engine.execute("wrap_gift", {"prize": prize, "opener": opener, "args": args | {"credits": credits}})
    )


def _own_name(world: World, soul: str, name: str) -> str:
    """A wish to reforge names its artifact, so no two that one soul holds are called the same."""
    return unused(name, {slug(each.name) for each in world.held(soul)})


def trigger_of(forged: Forged, spendable: Container[str] = ()) -> dict[str, Any]:
    """A tool that needs more than its trigger can tell it would never fire, so it stays a button.

    No charm fires again before its boosts have ended, or they would pile up.
    """
    if (when := forged.when) is None:
        return {}
    given = set() if when.trigger == "every" else {"target", "cause", "tile"}
    if not given >= set(forged.tool.parameters.get("required", ())):
        return {}
    repeats = when.trigger == "every"
    seconds = max(when.seconds, forged.lasts)
    gapless = forged.lasts >= when.seconds
    steady = repeats and gapless and charms.renews_a_boost(forged.proof.effects, spendable)
    about = charms.STEADY if steady else "" if repeats else when.about
    return {"trigger": when.trigger, "about": about, "seconds": seconds, "steady": steady}


def _has(engine: Engine, tool: str) -> bool:
    try:
        engine.toolbox.find(tool)
    except Failure:
        return False
    return True


def _done(outcome: Outcome) -> str:
    if not outcome.success:
        raise Refusal(outcome.message)
    return outcome.message
