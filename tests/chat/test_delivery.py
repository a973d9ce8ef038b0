import logging
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command

from chat import posts, transport
from chat.models import Post, Webhook
from chat.services import delivery, webhooks
from config import logs
from operations.services import cleanup
from tests.chat.helpers import Channel
from tests.support.callers import Caller
from tests.support.chat_server import PATHS, SECRET, ChatServer
from tests.tournaments.helpers import club_of

OPEN = ["The tournament Friday is open."]


@pytest.fixture
def cup(channel, people):
    """Starts a tournament, which is then due to be announced."""
    return lambda: people[0].new_tournament(club=channel.club_id, duration_s=24 * 3600)


@pytest.mark.parametrize("service", PATHS)
def test_each_service_gets_a_test_and_is_given_up_once_its_webhook_is_gone(service, channel, cup):
    channel.connect(service)
    assert channel.hears() == [
        "This is a test from FaceUp. The rounds and results of The Office will be posted here.\n"
        f"https://cards.example.org/clubs/{channel.club_id}"
    ]
    assert channel.state == "delivered"
    channel.server.is_deleted, channel.server.paths = True, []
    for _ in range(4):
        cup()
        channel.hears()
    assert channel.state == "dead"
    assert len(channel.server.paths) == (3 if service == "mattermost" else 1)
    channel.server.is_deleted = False
    webhooks.send_test(channel.admin, channel.club_id)
    assert channel.hears()[0].startswith("This is a test")
    assert channel.state == "delivered"


def test_a_429_is_waited_out_even_by_a_test(channel, cup):
    channel.server.next_answers = [(429, {"Retry-After": "65"})]
    cup()
    assert (channel.hears(), channel.state) == ([], "busy")
    webhooks.send_test(channel.admin, channel.club_id)
    assert channel.hears(after=63) == []
    assert channel.headlines(after=1)[1:] == OPEN


def test_posts_are_a_second_apart_or_as_far_as_discord_asks(channel, cup, clock):
    spent = {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "2.5"}
    channel.server.next_answers, channel.server.paths = [(200, {}), (200, spent)], []
    cup(), cup(), cup()
    counts = []
    for seconds in (0, 0.9, 0.1, 2.4, 0.1):
        clock.shift(seconds)
        delivery.send_due()
        counts.append(len(channel.server.paths))
    assert counts == [1, 1, 2, 2, 3]


def test_only_a_post_that_surely_did_not_arrive_is_sent_again(channel, cup):
    answers = {
        (503, "soon"): OPEN,
        (429, "nan"): OPEN,
        (500, ""): [],
        (502, "1"): [],
        (504, ""): [],
        (400, ""): [],
    }
    for (status, wait), later in answers.items():
        channel.server.next_answers = [(status, {"Retry-After": wait})]
        cup()
        assert channel.hears() == []
        assert channel.headlines(after=3600) == later, status


def test_a_service_that_stays_down_is_tried_less_often_and_the_post_is_dropped(channel, cup):
    channel.server.next_answers, channel.server.paths = [(503, {})] * 100, []
    cup()
    for _ in range(125):
        channel.hears(after=59)
    assert 10 < len(channel.server.paths) < 20
    channel.server.next_answers = []
    assert channel.hears(after=3600) == []


def test_a_redirect_is_not_followed(channel, cup):
    channel.server.next_answers = [(307, {"Location": channel.server.address("discord")})]
    cup()
    assert (channel.hears(), channel.state) == ([], "dead")
    assert set(channel.server.paths) == {PATHS["slack"]}


def test_a_slow_service_is_cut_off_holds_up_no_other_and_is_not_sent_it_again(
    channel, cup, people, clock, settings, monkeypatch
):
    monkeypatch.setattr(transport, "TIME_LIMIT_S", 1)
    channel.server.is_slow = True
    cup()
    with ChatServer() as server:
        settings.CHAT_HOSTS += [server.host]
        other = Channel(server, clock, club_of(people[1]), people[1])
        other.connect()
        delivery.send_due()
    assert (channel.state, other.state) == ("unanswered", "delivered")
    assert channel.server.posts[-1].text.startswith(OPEN[0])
    assert channel.hears(after=60) == []


def test_an_untrusted_certificate_gets_nothing_and_no_log_has_the_address(
    channel, cup, monkeypatch, caplog
):
    caplog.set_level(logging.INFO, "httpx")  # it names each URL, though the site keeps it quiet
    cup()
    with monkeypatch.context() as patch:
        patch.delenv("SSL_CERT_FILE")
        assert (channel.hears(), channel.state) == ([], "unreachable")
    assert "CERTIFICATE_VERIFY_FAILED" in caplog.text
    assert channel.headlines(after=20) == OPEN
    for service in PATHS:
        channel.connect(service)
        channel.hears()
        error = ValueError(channel.server.address(service))
        logging.getLogger("celery").error("It failed", exc_info=error)
    assert caplog.text.count(SECRET) == 7
    for formatter in (logs.JsonLines(), logs.TextLines()):
        assert SECRET not in "".join(map(formatter.format, caplog.records))


def test_a_worker_that_dies_after_sending_does_not_repeat_the_post(channel, cup, monkeypatch):
    cup()
    with monkeypatch.context() as patch:
        patch.setattr(delivery, "_record", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            delivery.send_due()
    assert channel.server.posts[-1].text.startswith(OPEN[0])
    assert channel.hears(after=60) == []
    cup()
    assert channel.headlines() == OPEN


@pytest.mark.both_stacks
def test_workers_that_run_together_send_a_post_once(at_once, server, clock):
    owner = Caller(bot=False)
    channel = Channel(server, clock, club_of(owner), owner)
    channel.connect()
    owner.new_tournament(club=channel.club_id)
    for count in (1, 2, 2):
        at_once(*[delivery.send_due] * 4)
        assert len(server.posts) == len({post.text for post in server.posts}) == count
        clock.shift(1)


def test_one_clubs_fault_does_not_stop_anothers_post(channel, cup, people, clock, monkeypatch):
    cup()
    monkeypatch.setattr(posts, "opening", lambda *_: 1 / 0)
    Channel(channel.server, clock, club_of(people[1]), people[1]).connect()
    assert len(channel.hears()) == 1
    monkeypatch.undo()
    assert channel.headlines(after=600) == OPEN


def test_an_old_addresss_answer_does_not_condemn_the_new_one(channel, cup, monkeypatch):
    def replaced_meanwhile(requests):
        channel.connect("discord")
        return [transport.Answer(transport.Outcome.DEAD, 404)]

    cup()
    monkeypatch.setattr(transport, "send_all", replaced_meanwhile)
    delivery.send_due()
    assert channel.state == "testing"


def test_connecting_again_repeats_nothing(channel, cup):
    cup()
    assert channel.headlines() == OPEN
    webhooks.disconnect(channel.admin, channel.club_id)
    channel.connect("discord")
    assert len(channel.hears()) == 1


def test_after_a_restore_only_what_happens_later_is_posted(channel, cup):
    cup()  # the backup has no mark of it, but the original site went on to post it
    webhooks.note_restore()
    assert channel.hears(after=1) == []
    cup()
    assert channel.headlines() == OPEN


def test_a_new_secret_key_keeps_the_address_given_the_old_one(
    transactional_db, server, clock, settings, tmp_path
):
    def change_key(*options):
        call_command("change_key", *options, stdout=(output := StringIO()))
        return output.getvalue()

    owner = Caller(bot=False)
    channel = Channel(server, clock, club_of(owner), owner)
    channel.connect()
    (file := tmp_path / "old-key").write_text(f"\ufeff{settings.SECRET_KEY}\r\n")
    settings.SECRET_KEY = "k" * 50
    assert "under another key: 1. Run this again" in change_key()
    assert (channel.hears(), channel.state) == ([], "unusable")
    for _ in range(2):
        assert "Chats" not in change_key("--old-key", file)
    assert len(channel.hears()) == 1


def test_the_host_can_switch_off_all_chats_or_one_server(channel, cup, settings):
    cup()
    settings.CHAT = False
    assert channel.hears() == []
    settings.CHAT, settings.CHAT_HOSTS = True, []
    assert (channel.hears(), channel.state) == ([], "unusable")


def test_the_address_goes_with_its_club_and_old_marks_are_cleaned_up(channel, people, clock):
    assert cleanup.clean_up()["posts"] == 0
    clock.shift(timedelta(days=31))
    assert (cleanup.clean_up()["posts"], Post.objects.count(), channel.hears()) == (1, 0, [])
    assert people[0].send("DELETE", f"/clubs/{channel.club_id}").status_code == 204
    assert not Webhook.objects.exists()
