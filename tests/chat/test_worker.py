import pytest

from chat import tasks
from common.messaging.tasks import SOLVER_QUEUE
from config.celery import app
from tests.support.chat_server import SECRET, ChatServer
from tests.support.people import Person
from tests.support.site import Site
from tests.support.tools import eventually


class WithOneWorker(Site):
    """It has no worker for tallies or hints, so no post can have held one up."""

    def start_worker(self, queue):
        if queue == SOLVER_QUEUE:
            super().start_worker(queue)

    def start_beat(self):
        pass


def test_the_sweep_sends_nothing_itself_and_queues_a_task_only_if_a_post_is_due(
    channel, people, django_capture_on_commit_callbacks
):
    def tasks_queued():
        with django_capture_on_commit_callbacks() as queued:
            tasks.sweep()
        return len(queued)

    assert tasks.sweep.name in app.conf.beat_schedule
    assert tasks_queued() == 0
    people[0].new_tournament(club=channel.club_id)
    assert (tasks_queued(), len(channel.server.posts)) == (1, 1)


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
