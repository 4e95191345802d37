"""Villagers' wishes. They are forged only when nothing else wants the model, and give way to any player's."""

from game.engine.engine import Engine
from game.engine.players import is_villager
from game.engine.records import Request
from game.master.well.wishes import Wishes

PLEA = "plea"
CONSOLES = "answer_plea"  # the world's ready-made answer to any plea
PAUSE = 600.0  # seconds from one forged plea to the next
PATIENCE = 60.0  # seconds for which a plea waits for the model


class Pleas:
    def __init__(self, engine: Engine, wishes: Wishes) -> None:
        self._engine, self._world, self._wishes = engine, engine.world, wishes
        self._due = 0.0
        self._heard: dict[int, float] = {}
        wishes.on_answer.append(self._console)

    def step(self, *, has_model: bool, model_free: bool) -> None:
        world, now = self._world, self._world.clock.time
        wishes = self._wishes.queued()
        theirs = [request for request in wishes if self._is_villagers(request)]
        for request in theirs if len(theirs) < len(wishes) else ():
            self._wishes.cancel(request.soul)
        for plea in [request for request in world.requests.values() if request.kind == PLEA]:
            worth_waiting = (
                has_model and self._due <= now < self._heard.setdefault(plea.number, now) + PATIENCE
            )
            if worth_waiting and (wishes or not model_free):
                continue
            self._heard.pop(plea.number, None)
            with self._engine.upkeep():
                world.requests.put(str(plea.number), None)
            if worth_waiting and self._is_villagers(plea):
                self._due = now + PAUSE
                self._wishes.ask(plea.soul, plea.text)
            else:
                self._engine.execute(CONSOLES, {"soul": plea.soul})

    def _is_villagers(self, request: Request) -> bool:
        soul = self._world.entities.get(request.soul)
        return soul is not None and is_villager(soul)

    def _console(self, request: Request, answer: object) -> None:
        """Granted or not: what is forged seldom meets the need itself."""
        if self._is_villagers(request):
            self._engine.execute(CONSOLES, {"soul": request.soul})
