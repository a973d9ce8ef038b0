import threading

import pytest

from chat import tasks
from chat.services import delivery
from common.messaging.tasks import TALLY_QUEUE
from config.celery import app
from tests.support.chat_server import SECRET, ChatServer
from tests.support.people import Person
from tests.support.site import Site
from tests.support.tools import eventually


class WithOneWorker(Site):
    """It has no worker for the solver, so no search or clean-up can have held up a post."""

    def start_worker(self, queue):
        if queue == TALLY_QUEUE:
            super().start_worker(queue)

    def start_beat(self):
        pass


def test_the_sweep_does_not_wait_for_a_slow_service_and_outlives_a_failure(monkeypatch, caplog):
    answered, tries = threading.Event(), []

    def send_slowly():
        tries.append(answered.wait(10))
        raise OSError

    monkeypatch.setattr(delivery, "send_due", send_slowly)
    assert tasks.sweep.name in app.conf.beat_schedule
    tasks.sweep(), tasks.sweep()
    answered.set()
    eventually(lambda: caplog.text.count("The posts to chats failed") == 2)
    assert tries == [True, True]


@pytest.mark.real_stack
def test_a_real_worker_posts_and_logs_no_address():
    with (
        ChatServer() as server,
        WithOneWorker(FACEUP_LOG_LEVEL="info", **server.environment) as site,
    ):
        owner = Person(site.url)
        club = owner.ok("POST", "/clubs", {"name": "The Office"})
        page = f"/clubs/{club['id']}/chat"
        owner.post(page, address=server.address("discord"))
        eventually(lambda: "was delivered" in owner.page(page).text, 90)
        assert [post.text.splitlines()[-1] for post in server.posts] == [club["url"]]
        site.assert_no_errors()
        assert SECRET not in site.log.read_text()
