import pytest

from game.host.options import Options
from game.host.realm import Realm
from game.master.proving import Setting


@pytest.fixture
def realm(village):
    with Realm(Options(village, model="none")) as opened:
        yield opened


@pytest.fixture
def setting(realm):
    return Setting.of(realm.world)
