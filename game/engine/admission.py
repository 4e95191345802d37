"""Who may use an artifact, at what price, and with whose authority."""

from msgspec.structs import replace

from game.engine import limits, stats
from game.engine.controls import LEEWAY
from game.engine.errors import Refusal
from game.engine.land import Land
from game.engine.records import Binding, Budget, Entity
from game.engine.toolbox import Toolbox
from game.engine.work import Work
from game.engine.world import MASTER, World


def usable(world: World, soul: Entity) -> list[Entity]:
    """The artifacts that a soul holds, and the fixtures in the chunks around it. Walking comes first."""
    fixtures = fixtures_around(world, soul.place, soul.x, soul.y)
    found = [
        (e.binding.slot != "stick", e)
        for e in (*world.held(soul.id), *fixtures)
        if e.binding and e.binding.slot != "nudge"
    ]
    return [e for _, e in sorted(found, key=lambda pair: pair[0]) if e.binding and not e.binding.trigger]


def fixtures_around(world: World, place: str, x: int, y: int) -> list[Entity]:
    cx, cy = x // limits.CHUNK, y // limits.CHUNK
    return [e for dx in (-1, 0, 1) for dy in (-1, 0, 1) for e in world.fixtures_in(place, cx + dx, cy + dy)]


def nudges(world: World) -> list[Entity]:
    """The artifacts that only the host may use, from anywhere. The Game Master holds them."""
    return [each for each in world.held(MASTER) if each.binding and each.binding.slot == "nudge"]


def admit(world: World, user: Entity, artifact: Entity | None, *, as_host: bool = False) -> Binding:
    """The binding of an artifact that is the user's to use."""
    if artifact is None or artifact.binding is None or artifact.binding.trigger:
        raise Refusal("You hold no such artifact.")
    binding = artifact.binding
    if binding.slot == "nudge":
        if not as_host:
            raise Refusal("Only the host may nudge the world.")
    elif artifact.holder != user.id:
        if artifact.holder or binding.near is None:
            raise Refusal("You hold no such artifact.")
        if world.gap(user, artifact) > binding.near + LEEWAY:
            raise Refusal(f"Go closer to {artifact.name}.")
    return binding


def pay(world: World, user: Entity, artifact: Entity, binding: Binding) -> None:
    """Take the artifact's cost, and start its cooldown."""
    if binding.aside:
        raise Refusal(f"{artifact.name} is set aside until the Game Master has mended it.")
    now = world.clock.time
    if binding.ready_at > now:
        raise Refusal(f"{artifact.name} is not ready yet.")
    for stat, amount in binding.cost.items():
        if stats.number(user, stat) < amount:
            raise Refusal(f"{artifact.name} needs {amount:g} {stat}.")
        stats.add(world, user.id, stat, -amount)
    if binding.cooldown:
        world.update(artifact.id, binding=replace(binding, ready_at=now + binding.cooldown))


def authorise(
    land: Land, toolbox: Toolbox, user: Entity, binding: Binding, budget_id: str, owners: tuple[str, ...] = ()
) -> Work:
    """Begin a use. What a local use made, or whatever a soul so made picks up, draws on that use's budget."""
    world = land.world
    inherited = [world.budgets.get(key) for key in (budget_id, user.budget) if key]
    if not all(budget and budget.runs > 0 for budget in inherited):
        raise Refusal("Its magic has faded.")
    owners = tuple(dict.fromkeys([user.id, *owners, *(o for b in inherited if b for o in b.owners)]))
    if inherited:
        return Work(land, toolbox, user, owners, inherited[0], budget_id or user.budget)
    if binding.reach == "world":
        return Work(land, toolbox, user, owners, None)
    caps = binding.proof.caps if binding.proof else {}
    budget = Budget(owners, world.clock.time + limits.LIFETIME, caps)
    return Work(land, toolbox, user, owners, budget, f"use {world.clock.uses}")


def keep_budget(work: Work) -> None:
    """Store what is left of a budget, if anything is there to draw on it."""
    world = work.world
    if work.budget and (work.left_behind or work.budget_id in world.budgets):
        world.budgets.put(work.budget_id, work.budget)


def charge_run(world: World, budget_id: str, seconds: float) -> None:
    """Time in the sandbox is charged whether the use was kept or not. A budget that has none left ends."""
    if budget := world.budgets.get(budget_id):
        runs = budget.runs - (limits.SLOW_RUN_COUNTS if seconds > limits.SLOW_RUN else 1)
        world.budgets.put(
            budget_id, replace(budget, runs=runs, until=budget.until if runs > 0 else world.clock.time)
        )
