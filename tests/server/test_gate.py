import pytest

from game.protocol import Auth
from game.server.gate import WRONG_CODES, Barred, Gate

ELSEWHERE = "192.0.2.7"  # only ever a string: nothing is sent to it


def test_another_machine_needs_the_code_once_and_then_its_token():
    known = set()
    gate = Gate(known)
    with pytest.raises(Barred, match="needs the code"):
        gate.admit(Auth(), ELSEWHERE)
    first = gate.admit(Auth(code=gate.code), ELSEWHERE)
    known.add(first.key)
    assert gate.admit(Auth(token=first.token), ELSEWHERE) == first


def test_guessing_codes_is_cut_short():
    gate = Gate(set())
    for _ in range(WRONG_CODES):
        with pytest.raises(Barred, match="needs the code"):
            gate.admit(Auth(code="wrong"), ELSEWHERE)
    with pytest.raises(Barred, match="Too many"):
        gate.admit(Auth(code=gate.code), ELSEWHERE)
