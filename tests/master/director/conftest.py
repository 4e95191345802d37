import pytest

from game.master.director import forms
from tests.master.director.stage import staged


@pytest.fixture
def stage(village, monkeypatch):
    with staged(village, monkeypatch) as made:
        yield made


@pytest.fixture
def ordered(stage, monkeypatch):
    """The director does only what it is told, and every possible act is on offer. No tool may fail."""
    monkeypatch.setattr(forms, "OFFERED_TO_THE_HOST", 99)
    stage.director.rest(True)
    yield stage
    assert stage.failures == []
