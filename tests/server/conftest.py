from pathlib import Path

import pytest

from tests.playing import hosting

MOONBASE = Path(__file__).parent / "moonbase" / "moonbase.txt"


@pytest.fixture
def moon(tmp_path):
    with hosting(tmp_path / "moon", prompt=MOONBASE) as hosted:
        yield hosted
