import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from faceup_client import (
    BadReply,
    Client,
    RateLimited,
    Refusal,
    ServerError,
    Unavailable,
    Unreachable,
)
from tests.client.bots import Stepper, new_name
from tests.client.canned import canned, refusal
from tests.support.tools import eventually, free_port

pytestmark = pytest.mark.slow

DAILY = {"game": "saratoga", "date": "2030-03-13", "final_at": "2030-03-14T00:30:00.000Z"}
OK = 200, {}, {**DAILY, "a_field_from_the_future": 1}


@pytest.fixture
def pauses(monkeypatch):
    """Waits are noted, and move the clock instead of taking time."""
    taken = []
    fake = type("Time", (), {"sleep": taken.append, "monotonic": lambda: sum(taken)})
    monkeypatch.setattr("faceup_client.retrying.time", fake)
    return taken


def test_a_draw_whose_reply_is_lost_draws_once(relay, sign_up):
    client = sign_up(relay.url)
    attempt = client.start_practice("saratoga", seed=1)
    for _ in range(2):
        relay.lose_reply_to(b"/moves")
    assert client.move(attempt, "draw").version == 1
    assert (relay.lost, client.attempt(attempt.id).line) == (2, ("draw",))


def test_a_daily_is_won_on_the_first_attempt_though_every_kind_of_reply_is_lost(relay, sign_up):
    for request in (b"POST /api/v1/players", b"PATCH /api/v1/me", b"POST /api/v1/attempts "):
        relay.lose_reply_to(request)
    relay.lose_frame(b'"status":"won"')
    client = sign_up(relay.url, name=new_name())
    client.rename(name := new_name())
    won = client.play(client.start_daily("saratoga"), Stepper())
    assert (relay.lost, won.first, won.version) == (4, True, won.moves)
    assert client.wait_for_standing(won).player.name == name


def test_nothing_is_made_twice_for_a_lost_reply(relay, sign_up):
    client = sign_up(relay.url)
    relay.lose_reply_to(b"POST /api/v1/attempts ")
    attempt = client.start_practice("saratoga", seed=1)
    assert [each.id for each in client.attempts()] == [attempt.id]
    relay.lose_reply_to(b"POST /api/v1/races ")
    race = client.create_race("saratoga", opponent="house-easy")
    eventually(lambda: client.race(race.id).attempt)
    assert [each.mode for each in client.attempts()] == ["race", "practice"]
    relay.lose_reply_to(b"POST /api/v1/races ")
    assert (client.create_race("saratoga").status, relay.lost) == ("waiting", 3)


def test_an_outage_is_waited_out_for_as_long_as_patience_lasts(relay, sign_up):
    patient, hasty = sign_up(relay.url), sign_up(relay.url, patience=0.2)
    me = patient.me()
    relay.cut()
    with pytest.raises(Unreachable, match=relay.url):
        hasty.me()
    threading.Timer(0.5, relay.mend).start()
    assert patient.me() == me


def test_an_address_that_never_answered_is_given_up_quickly(pauses):
    with Client(f"http://127.0.0.1:{free_port()}") as client, pytest.raises(Unreachable):
        client.daily("saratoga")
    assert 0 < sum(pauses) <= 3


@pytest.mark.parametrize(
    "reply",
    [
        refusal(429, "rate_limited", **{"Retry-After": "7"}),
        refusal(503, "unavailable", **{"Retry-After": "7"}),
        refusal(503, "not_yet_invented", **{"Retry-After": "7"}),
        (202, {"Retry-After": "7"}, {}),
        (503, {"Retry-After": "7"}, "<h1>Down for maintenance</h1>"),
    ],
)
def test_retry_after_is_honoured(pauses, reply):
    with canned(reply, reply, OK) as (url, _), Client(url) as client:
        assert client.daily("saratoga").date == "2030-03-13"
    assert pauses == [7, 7]


def test_retry_after_may_be_a_date(pauses):
    moment = format_datetime(datetime.now(UTC) + timedelta(seconds=50), usegmt=True)
    with canned((429, {"Retry-After": moment}, ""), OK) as (url, _), Client(url) as client:
        client.daily("saratoga")
    assert 20 < sum(pauses) <= 50


@pytest.mark.parametrize(
    ("reply", "kind", "tries"),
    [
        (refusal(429, "rate_limited", **{"Retry-After": "3000"}), RateLimited, 1),
        (refusal(503, "unavailable", **{"Retry-After": "25"}), Unavailable, 3),
        ((202, {"Retry-After": "25"}, {}), Unavailable, 3),
        (refusal(500, "server_error"), ServerError, 1),
        (refusal(418, "not_yet_invented"), Refusal, 1),
        ((200, {}, "<html>"), BadReply, 1),
        ((200, {}, {**DAILY, "par": "low"}), BadReply, 1),
        ((301, {"Location": "/elsewhere"}, ""), BadReply, 1),
    ],
)
def test_what_waiting_cannot_mend_is_raised(pauses, reply, kind, tries):
    with canned(reply) as (url, paths), Client(url) as client, pytest.raises(kind) as caught:
        client.daily("saratoga")
    assert (caught.type, len(paths)) == (kind, tries)


def test_a_proxy_that_lost_the_site_is_waited_out(pauses):
    replies = [(502, {}, "Bad Gateway")] * 8
    with canned(*replies, OK) as (url, _), Client(url) as client:
        assert client.daily("saratoga").game == "saratoga"
    assert len(pauses) == 8
    assert pauses[0] < pauses[-1]


def test_paging_stays_on_its_own_site_and_gives_each_row_once():
    one, two = (
        {"rank": rank, "player": {"id": str(rank), "name": "A", "bot": True}} for rank in (1, 2)
    )
    elsewhere = f"http://127.0.0.1:{free_port()}/other?offset=1"
    pages = {"next": elsewhere, "results": [one]}, {"next": None, "results": [one, two]}
    with canned(*((200, {}, page) for page in pages)) as (url, paths), Client(url) as client:
        assert [row.rank for row in client.leaderboard("saratoga")] == [1, 2]
    assert paths[1] == "/api/v1/leaderboards/saratoga/today?offset=1"
