import random
import shutil

import pytest

from tests.scripted_services import Hub
from ttc_lib import Cancelled, ModelError
from ttc_lib.downloads import DownloadRefused, fetch

WEIGHTS = random.Random(1).randbytes(600_000)


@pytest.fixture
def hub(monkeypatch, tmp_path):
    with Hub("some/model", {"m.gguf": WEIGHTS}) as hub:
        hub.stand_in(monkeypatch, tmp_path)
        yield hub


def fetched(on_progress=lambda *_: None):
    return fetch("some/model", "m.gguf", on_progress).read_bytes()


def stop_at_once(stage, done, total):
    raise Cancelled


def test_a_download_that_was_stopped_goes_on_from_where_it_was(hub):
    with pytest.raises(Cancelled):
        fetched(stop_at_once)
    reports = []
    assert fetched(lambda stage, done, total: reports.append(done)) == WEIGHTS
    assert hub.starts[0] == 0 < hub.starts[1] < reports[0] and len(hub.starts) == 2
    assert fetched() == WEIGHTS and len(hub.starts) == 2


def test_a_connection_that_breaks_is_followed_by_another(hub):
    hub.cuts = [100_000, 250_000]
    assert fetched() == WEIGHTS
    assert hub.starts == [0, 100_000, 350_000]


def test_a_download_that_gets_nowhere_keeps_what_it_has_and_is_no_refusal(hub):
    hub.cuts = [100_000, 0]
    with pytest.raises(ModelError, match="goes on from there") as raised:
        fetched()
    assert not isinstance(raised.value, DownloadRefused)
    assert fetched() == WEIGHTS and hub.starts[-1] == 100_000


def test_a_server_that_sends_the_whole_file_again_does_not_spoil_it(hub):
    hub.cuts, hub.takes_ranges = [100_000], False
    assert fetched() == WEIGHTS


def test_damaged_bytes_are_never_taken_for_the_model(hub):
    hub.garbles = True
    with pytest.raises(ModelError, match="damaged"):
        fetched()
    hub.garbles = False
    assert fetched() == WEIGHTS


def test_a_full_disk_is_reported_before_anything_is_fetched(hub, monkeypatch, tmp_path):
    usage = shutil.disk_usage(tmp_path)._replace(free=1000)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(DownloadRefused, match="Make room"):
        fetched()
    assert hub.starts == []
