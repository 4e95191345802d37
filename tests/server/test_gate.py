import pytest

from game.protocol import Auth
from game.server.gate import Barred, CodeNeeded, Gate, read_auth
from game.server.limits import NEW_SOULS_AT_ONCE, WRONG_CODES, WRONG_CODES_IN_ALL

ELSEWHERE = "192.0.2.7"  # only ever a string: nothing is sent to it


def test_another_machine_needs_the_code_once_and_then_its_token():
    known = set()
    gate = Gate(known)
    with pytest.raises(Barred, match="needs the code"):
        gate.admit(Auth(), ELSEWHERE)
    first = gate.admit(Auth(code=gate.code), ELSEWHERE)
    known.add(first.key)
    assert gate.admit(Auth(token=first.token), ELSEWHERE) == first


def test_coming_without_a_code_is_no_guess():
    gate = Gate(set())
    for _ in range(WRONG_CODES):
        with pytest.raises(Barred, match="needs the code"):
            gate.admit(Auth(), ELSEWHERE)
    assert gate.admit(Auth(code=gate.code), ELSEWHERE).token


@pytest.mark.parametrize("auth", [True, 1.5, {"token": {}}, {"code": 123456}, {"\ud800": 1, "token": []}])
def test_auth_of_the_wrong_shape_is_barred(auth):
    with pytest.raises(Barred, match="auth must be"):
        read_auth(auth)


def test_guessing_codes_is_cut_short():
    gate = Gate(set())
    for _ in range(WRONG_CODES):
        with pytest.raises(Barred, match="not this world's code"):
            gate.admit(Auth(code="wrong"), ELSEWHERE)
    with pytest.raises(Barred, match="Too many"):
        gate.admit(Auth(code=gate.code), ELSEWHERE)


def test_one_guesser_keeps_nobody_else_out_but_many_machines_gain_little():
    gate, heard = Gate(set()), 0
    for machine in range(1, 20):
        for _ in range(2 * WRONG_CODES):
            with pytest.raises(Barred) as refusal:
                gate.admit(Auth(code="wrong"), f"192.0.2.{machine}")
            heard += isinstance(refusal.value, CodeNeeded)
        if machine == 1:
            assert gate.admit(Auth(code=gate.code), ELSEWHERE).token
    assert heard == WRONG_CODES_IN_ALL


def test_one_machine_cannot_fill_the_world_with_new_souls():
    gate = Gate(set())
    for _ in range(NEW_SOULS_AT_ONCE):
        gate.admit(Auth(code=gate.code), ELSEWHERE)
    with pytest.raises(Barred, match="Too many new players"):
        gate.admit(Auth(code=gate.code), ELSEWHERE)


def test_a_guest_cannot_be_a_kiosk_on_the_friends_code():
    known, as_kiosk = set(), {"kiosk": True, "visit": "1"}
    gate = Gate(known)
    with pytest.raises(CodeNeeded, match="not this world's kiosk code"):
        gate.admit(Auth(gate.code, arrival=as_kiosk), ELSEWHERE)
    kiosk = gate.admit(Auth(gate.kiosk_code, arrival=as_kiosk), ELSEWHERE)
    known.add(kiosk.key)
    before = gate.kiosk_code
    gate.change_codes()
    assert gate.admit(Auth(token=kiosk.token, arrival=as_kiosk), ELSEWHERE) == kiosk
    with pytest.raises(CodeNeeded):
        gate.admit(Auth(before, arrival=as_kiosk), ELSEWHERE)
