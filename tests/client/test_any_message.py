"""Whatever a server sends, the window ignores it or draws it."""

from hypothesis import given
from hypothesis import strategies as st

from game.client.connection import _PAYLOADS, Received, _checked
from game.protocol import State, ToClient, creating, directing, friends, saving, waking, wishing
from tests.chance import JSON, seeded, shaped_like

FEEDS = {
    "arrangements": waking.Arrangements,
    "away": list[str],
    "banner": directing.Banner,
    "charmFired": wishing.Fired,
    "charms": list[wishing.Charm],
    "direction": directing.Direction,
    "forge": wishing.Forging,
    "invitation": friends.Invitation,
    "making": creating.Making,
    "master": waking.MasterState,
    "players": list[friends.Friend],
    "saving": saving.Saving,
}


def test_any_message_is_ignored_or_drawn(player):
    visit, view, drawn = player.visit, player.visit.view, []
    entities = [figure.entity for figure in view.figures.values()]
    sound = State(0, [], True, view.place, view.stats, view.terrains, entities=entities)
    known = [*visit.view.figures, *(stat.name for stat in visit.view.stats), "beam", "ring", "warn"]
    shaped = [
        st.tuples(st.just(event), shaped_like(_PAYLOADS[event], *known))
        for event in (ToClient.STATE, ToClient.ACTIONS, ToClient.DEBUG)
    ]
    feeds = [
        st.tuples(
            st.just(ToClient.FEED),
            st.fixed_dictionaries({"name": st.just(name), "data": shaped_like(kind) | JSON}),
        )
        for name, kind in FEEDS.items()
    ]

    def hear(message):
        event, data = message
        if (payload := _checked(event, data, _PAYLOADS[event])) is not None:
            drawn.append(event)
            visit.hear(Received(ToClient.STATE, sound))  # or one message would blank the screen for the rest
            visit.hear(Received(event, payload))
            player.step(2)
            player.shell.close_sheets()
            assert player.frames.trouble is None

    anything = st.one_of(*shaped, *feeds) | st.tuples(st.sampled_from(list(_PAYLOADS)), JSON)
    for count, messages in ((50, shaped[0]), (110, anything)):
        seeded(count)(given(messages)(hear))()
    assert player.visit is visit
    assert drawn.count(ToClient.STATE) > 10
