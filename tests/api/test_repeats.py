"""With an Idempotency-Key, whatever creates something creates it once."""

from datetime import timedelta

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.urls import resolve

from accounts.models import Receipt
from accounts.services import receipts
from common.http.schema import takes_key
from config.middleware import repeats
from games.models import Attempt
from games.services import deals, reserve
from operations.services.cleanup import clean_up
from tests.api.routes import PREFIX, ROUTES, Route
from tests.api.world import BODIES, YESTERDAY
from tests.support.callers import Caller
from tests.support.crashes import killed_before_answering, work_stored
from tests.support.people import Person

pytestmark = pytest.mark.both_stacks

KEY = {"Idempotency-Key": "0b7e1d52-6c1f-4d0e-9a57-3f2b8c41e7aa"}
GAME = {"game": "saratoga", "seed": "1"}
CREATING = ["players", "tokens", "tokens/{id}/rotate", "bots", "attempts", "races"]
CREATING += ["clubs", "clubs/{id}/code", "clubs/{id}/seasons", "tournaments"]


def keyed(caller, key=KEY):
    caller.headers = caller.headers | key
    return caller


@pytest.mark.parametrize("path", [*CREATING, "replays/{id}/practice"])
def test_a_repeat_gets_the_first_answer_and_stores_nothing(world, path):
    def rows():
        return {model: model.objects.count() for model in apps.get_models()}

    route = Route("POST", f"/{path}")
    request = ("POST", route.path.format_map(world.arguments(route)), BODIES.get(str(route)))
    first, stored = keyed(world.owner).send(*request), rows()
    second = world.owner.send(*request)
    assert first.status_code in (200, 201)
    assert (second.status_code, second.json(), rows()) == (first.status_code, first.json(), stored)
    assert [each.get("Idempotent-Replayed") for each in (first, second)] == [None, "true"]
    assert "faceup_" not in str([*Receipt.objects.values()])


def test_a_crash_before_the_answer_is_stored_leaves_no_work_on_any_route(world):
    days = ("today", str(YESTERDAY))

    def requests():
        for route in ROUTES:
            path = route.path.format_map(world.arguments(route))
            if route.method == "POST" and takes_key(resolve(PREFIX + path).func):
                yield path, world.bodies.get(str(route))
        yield from (("/attempts", {"game": "saratoga", "daily": day}) for day in days)
        yield "/races", {"game": "saratoga", "opponent": "house-easy"}

    before, crashed = work_stored(), set()
    for number, (path, body) in enumerate(requests()):
        with killed_before_answering():
            keyed(world.owner, {"Idempotency-Key": str(number)}).ok("POST", path, body)
        assert work_stored() == before, path
        crashed.add(path)
    assert crashed > {"/players", "/guests", "/attempts", "/races", "/tournaments", "/reports"}


def test_a_request_that_stalls_until_its_retry_has_answered_is_undone(clock, bot, monkeypatch):
    def retry_first(game, seed):
        monkeypatch.undo()
        clock.shift(receipts.CLAIM_LASTS + timedelta(seconds=1))
        retried.append(bot.start(seed=1)["id"])
        return deals.deal_with_seed(game, seed)

    retried = []
    monkeypatch.setattr(deals, "deal_with_seed", retry_first)
    assert keyed(bot).refused("POST", "/attempts", {"game": "saratoga", "seed": 1})["status"] == 503
    assert [each.id for each in Attempt.objects.all()] == retried == [bot.start(seed=1)["id"]]


@pytest.mark.django_db(transaction=True)
def test_a_keyed_request_waits_for_its_deal_outside_any_transaction(monkeypatch):
    in_transaction = []
    monkeypatch.setattr(reserve, "MAX_WAIT_S", 0)
    monkeypatch.setattr(
        reserve, "request_deals", lambda *_: in_transaction.append(connection.in_atomic_block)
    )
    assert keyed(Caller()).refused("POST", "/attempts", {"game": "saratoga"})["awaits_deal"]
    assert in_transaction == [False]


def test_a_key_is_its_callers_own(bot):
    callers = [keyed(each) for each in (bot, Caller(), Person(), Person())]
    started = [caller.start(**GAME)["id"] for caller in callers]
    assert len(set(started)) == 4
    assert [caller.start(**GAME)["id"] for caller in callers] == started


def test_a_key_is_for_one_request(bot):
    keyed(bot).start(seed=1)
    for path, body in (("/attempts", {**GAME, "seed": "2"}), ("/tokens", {})):
        assert "a different request" in bot.refused("POST", path, body)["message"]


def test_a_refusal_is_not_remembered(bot):
    assert keyed(bot).refused("POST", "/attempts", {"game": "snap"})["field"] == "game"
    assert bot.start(seed=1)["status"] == "playing"


@pytest.mark.parametrize("key", ["", "two words", "é" * 20, "k" * 129])
def test_a_bad_key_is_named(bot, key):
    refusal = keyed(bot, {"Idempotency-Key": key}).refused("POST", "/attempts", GAME)
    assert (refusal["status"], refusal["field"]) == (400, "Idempotency-Key")


def test_a_key_that_strangers_might_share_gives_no_token(db, client):
    reply = client.generic("POST", f"{PREFIX}/players", headers={"Idempotency-Key": "1"})
    assert "16 random characters" in reply.json()["error"]["message"]


def test_the_only_token_outlives_a_lost_reply_to_its_rotation(bot):
    path = f"/tokens/{bot.get('/tokens')['results'][0]['id']}/rotate"
    keyed(bot).ok("POST", path)
    bot.headers = {"Authorization": f"Bearer {bot.ok('POST', path)['token']}"}
    assert bot.get("/me")["id"] == bot.id


def test_a_claim_holds_others_off_until_its_process_is_surely_dead(clock, bot, monkeypatch):
    monkeypatch.setattr(repeats, "MAX_WAIT_S", 0)
    with transaction.atomic():
        keyed(bot).start(seed=1)
        claim = Receipt.objects.get()
        transaction.set_rollback(True)
    Receipt.objects.create(id=claim.id, claimed_at=claim.claimed_at)
    assert bot.refused("POST", "/attempts", GAME)["status"] == 503
    clock.shift(receipts.CLAIM_LASTS + timedelta(seconds=1))
    assert (bot.start(seed=1)["status"], Attempt.objects.count()) == ("playing", 1)


def test_an_answer_is_kept_for_a_day(clock, bot):
    first = keyed(bot).start(seed=1)["id"]
    for hours, is_remembered in ((23, True), (2, False)):
        clock.shift(timedelta(hours=hours))
        clean_up()
        assert (bot.start(seed=1)["id"] == first) == is_remembered
