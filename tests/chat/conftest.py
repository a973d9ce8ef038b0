import pytest

from tests.chat.helpers import Channel, trusted_chat_server
from tests.fair_play.holds.conftest import people, referee  # noqa: F401
from tests.tournaments.helpers import club_of


@pytest.fixture
def server(settings):
    with trusted_chat_server(settings) as running:
        yield running


@pytest.fixture
def channel(server, clock, people):  # noqa: F811
    """Of a club of Ann, Ben and Cat. It is connected, and has had its test."""
    made = Channel(server, clock, club_of(*people), people[0])
    made.connect()
    assert len(made.hears()) == 1
    return made
