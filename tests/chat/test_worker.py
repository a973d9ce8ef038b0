import pytest

from common.messaging.tasks import HINTS_QUEUE, TALLY_QUEUE
from config.celery import app
from tests.support.chat_server import SECRET, ChatServer
from tests.support.people import Person
from tests.support.site import Site
from tests.support.tools import eventually


def test_posts_wait_in_a_queue_that_no_tally_or_hint_uses():
    assert app.amqp.router.route({}, "chat.send")["queue"].name not in (TALLY_QUEUE, HINTS_QUEUE)


@pytest.mark.slow
@pytest.mark.both_stacks
def test_a_real_worker_posts_and_logs_no_address():
    with ChatServer() as server, Site(FACEUP_LOG_LEVEL="info", **server.environment) as site:
        owner = Person(site.url)
        club = owner.ok("POST", "/clubs", {"name": "The Office"})
        page = f"/clubs/{club['id']}/chat"
        owner.post(page, address=server.address("discord"))
        eventually(lambda: "was delivered" in owner.page(page).text, 90)
        assert [post.text.splitlines()[-1] for post in server.posts] == [club["url"]]
        site.assert_no_errors()
        assert SECRET not in site.log.read_text()
