import time

from game.client.kiosk.lock import FIRST_WAIT, FREE_TRIES, LONGEST_WAIT, Lock


def test_the_pin_is_stored_only_as_a_hash(tmp_path):
    Lock(tmp_path / "pin").choose("73920184")
    assert b"73920184" not in (tmp_path / "pin").read_bytes()
    assert not Lock(tmp_path / "pin").opens_with("7392018")
    assert Lock(tmp_path / "pin").opens_with("73920184")


def test_wrong_tries_are_slowed_ever_more_and_a_restart_forgives_none(tmp_path, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(time, "time", lambda: now[0])
    Lock(tmp_path / "pin").choose("1234")
    waits = []
    for _ in range(FREE_TRIES + 1):
        now[0] += Lock(tmp_path / "pin").wait
        assert not Lock(tmp_path / "pin").opens_with("0000")
        waits.append(Lock(tmp_path / "pin").wait)
    assert waits == [0, 0, FIRST_WAIT, 2 * FIRST_WAIT]
    lock = Lock(tmp_path / "pin")
    assert not lock.opens_with("1234")
    now[0] = 0.0  # a clock that is set back does not shut the operator out for years
    assert lock.wait <= LONGEST_WAIT
    now[0] += lock.wait
    assert lock.opens_with("1234") and lock.wait == 0


def test_a_damaged_file_keeps_the_kiosk_locked(tmp_path):
    (tmp_path / "pin").write_bytes(b"{\xff")
    lock = Lock(tmp_path / "pin")
    assert lock.is_set and not lock.opens_with("")
