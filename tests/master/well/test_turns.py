from game.engine.records import Request
from game.master.well.turns import Turns


class Forge:
    """Turns on a clock of its own."""

    def __init__(self):
        self.now, self.waiting, self.numbers = 0.0, [], 0
        self.turns = Turns(lambda: self.now)

    def wish(self, *souls):
        for soul in souls:
            self.numbers += 1
            self.waiting.append(Request(self.numbers, "wish", soul, ""))
            self.order()

    def order(self):
        return self.turns.in_order(self.waiting, lambda request: request.soul == "villager")

    def serve(self, seconds=30):
        self.waiting.remove(request := self.order()[0])
        self.turns.begin()
        self.now += seconds
        self.turns.end(request, typical=True)
        return request.soul


def test_one_who_has_just_had_the_forge_lets_later_wishers_past():
    forge = Forge()
    forge.wish("greedy")
    forge.serve()
    forge.wish("greedy", "ada", "bo")
    assert [forge.serve() for _ in range(3)] == ["ada", "bo", "greedy"]


def test_a_stream_of_newcomers_cannot_keep_anyone_waiting_for_ever():
    forge = Forge()
    forge.wish("greedy")
    forge.serve(90)
    forge.wish("greedy")
    served = [forge.wish(f"newcomer {number}") or forge.serve() for number in range(6)]
    assert served.index("greedy") == 3


def test_a_villager_waits_for_every_player():
    forge = Forge()
    forge.wish("ada")
    forge.serve(500)
    forge.wish("villager", "ada")
    assert forge.serve() == "ada"


def test_a_wait_is_estimated_only_from_forgings_that_were_seen():
    forge = Forge()
    assert forge.turns.wait(2) == 0
    forge.wish("ada")
    forge.serve(30)
    forge.turns.begin()
    forge.now += 10
    assert [forge.turns.wait(ahead) for ahead in range(3)] == [0, 20, 50]
