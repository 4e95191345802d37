"""Whatever a guest sends, it gets an answer, and the world plays on and can be saved."""

import logging
import time

from hypothesis import given
from hypothesis import strategies as st

from game import protocol
from game.host.options import Options
from game.host.realm import Realm
from game.server.gate import Barred, read_auth
from tests.chance import JSON, NUMBERS, TEXTS, seeded, shaped_like
from tests.playing import hosting

COMMANDS = ("villagers", "words", "cancelWish", "takeOver", "report", "pace")


@seeded(100)
@given(shaped_like(protocol.Auth) | JSON)
def test_any_auth_is_read_or_barred(sent):
    try:
        assert isinstance(read_auth(sent), protocol.Auth)
    except Barred as refusal:
        assert "auth" in str(refusal)


def test_any_action_or_command_is_answered_and_harms_nothing(village, caplog):
    with hosting(village) as hosted:
        guest = hosted.join()
        values = (
            JSON | TEXTS | st.lists(NUMBERS, min_size=2, max_size=2) | st.sampled_from(sorted(guest.entities))
        )
        aimed = st.one_of(
            st.fixed_dictionaries(
                {
                    "artifactId": st.just(action["artifactId"]),
                    "args": st.fixed_dictionaries(dict.fromkeys(action["parameters"]["properties"], values)),
                }
            )
            for action in guest.actions
        )
        actions = st.tuples(st.just("performAction"), aimed | aimed | shaped_like(protocol.Perform) | JSON)
        commands = st.tuples(st.just("command"), shaped_like(protocol.Command, *COMMANDS) | JSON)

        @seeded(150)
        @given(actions | commands)
        def send(message):
            time.sleep(0.02)  # within a guest's rate, or the reader would not be reached
            result = guest.client.call(*message, timeout=10)
            assert result["success"] or result["message"]
            errors = [record for record in caplog.records if record.levelno >= logging.ERROR]
            assert [error for error in errors if error.name != "engineio.client"] == []  # other tests' guests

        send()
        assert guest.perform(guest.actions[0], {"direction": [0, 0]})["success"]
    with Realm(Options(village, model="none")) as realm:
        assert guest.soul in realm.world.entities
