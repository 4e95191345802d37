import pytest

from ttc_lib.sleeping.schedule import PEAK_RATE, Schedule


def run(steps, seconds, pace):
    now, rates = [0.0], []
    schedule = Schedule(steps, seconds, 576, lambda: now[0])
    while schedule.done < schedule.total:
        rates.append(schedule.rate)
        now[0] += pace(schedule.done)
        schedule.step()
    return now[0], rates


@pytest.mark.parametrize("pace", [lambda _: 0.1, lambda _: 2.0, lambda step: 0.1 if step < 200 else 3.0])
def test_the_rate_rises_and_comes_down_within_the_time_whatever_the_pace(pace):
    spent, rates = run(1000, 600, pace)
    assert len(rates) == 1000 or 590 < spent <= 600
    assert max(rates) == PEAK_RATE
    assert 0 < rates[0] < PEAK_RATE / 20 and 0 < rates[-1] < PEAK_RATE / 20
