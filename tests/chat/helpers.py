from contextlib import contextmanager

import pytest

from accounts.models import Player
from chat import schedule
from chat.selectors import connection_of
from chat.services import delivery, webhooks
from common import clock as server_clock
from tests.support.chat_server import ChatServer

SITE = "https://cards.example.org"


@contextmanager
def trusted_chat_server(settings):
    with ChatServer() as server, pytest.MonkeyPatch.context() as patch:
        settings.CHAT_HOSTS = [server.host]
        for name in ("SSL_CERT_FILE", "no_proxy"):
            patch.setenv(name, server.environment[name])
        yield server


class Channel:
    """A club's chat, on the stand-in and the test's clock."""

    def __init__(self, server, clock, club_id, admin):
        self.server, self.clock, self.club_id = server, clock, club_id
        self.admin = Player.objects.get(pk=admin.id)

    def connect(self, service="slack"):
        webhooks.connect(self.admin, self.club_id, self.server.address(service), SITE)

    def hears(self, after=0):
        """Runs the worker until nothing is due, a second apart, and returns the new posts."""
        before = len(self.server.posts)
        self.clock.shift(after)
        while schedule.due(server_clock.now()):
            delivery.send_due()
            self.clock.shift(delivery.PAUSE)
        return [post.text for post in self.server.posts[before:]]

    def headlines(self, after=0):
        return [text.partition("\n")[0] for text in self.hears(after)]

    @property
    def state(self):
        return connection_of(self.club_id, server_clock.now()).state
