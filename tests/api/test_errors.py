import pytest
from django.test import Client

from tests.support.callers import Caller

BAD_BODIES = {
    "truncated": b'{"game": ',
    "a list": b"[]",
    "null": b"null",
    "deep": b"[" * 60_000,
    "huge number": b'{"version": ' + b"9" * 50_000 + b"}",
    "not a number": b'{"version": NaN, "game": Infinity, "name": []}',
    "not UTF-8": b'{"name": "\xff"}',
    "half a pair": rb'{"\ud800": "\ud800"}',
    "NUL key": rb'{"\u0000": 1}',
}


@pytest.mark.parametrize("body", BAD_BODIES.values(), ids=BAD_BODIES)
def test_a_bad_body_gets_the_one_shape(bot, body):
    for path in ("/players", "/attempts", f"/attempts/{bot.start(seed=1)['id']}/moves"):
        assert bot.refused("POST", path, body)["code"] == "invalid_request"


@pytest.mark.parametrize(
    "fields",
    [
        {"game": "chess"},
        {"game": ["saratoga"]},
        {"game": None},
        {"seed": True},
        {"seed": 1.5},
        {"seed": -1},
        {"seed": ""},
        {"seed": "a\0"},
        {"daily": "2030-02-30"},
        {"daily": {}},
        {"seed": "1", "daily": "today"},
        {"sead": "1"},
    ],
    ids=str,
)
def test_a_bad_field_is_named(bot, fields):
    error = bot.refused("POST", "/attempts", {"game": "saratoga", **fields})
    assert (error["status"], error["field"] in fields) == (400, True)


@pytest.mark.parametrize("moves", [[], "draw", [7], [None], [["draw"]], None], ids=str)
def test_moves_must_be_a_list_of_text(bot, moves):
    path = f"/attempts/{bot.start(seed=1)['id']}/moves"
    assert bot.refused("POST", path, {"version": 0, "moves": moves})["field"] == "moves"


@pytest.mark.parametrize(
    "path",
    [
        "/nothing",
        "/attempts/%00",
        "/dailies/%00/today",
        "/dailies/saratoga/soon",
        "/leaderboards/saratoga/2030-W99",
        "/leaderboards/saratoga/9999-12",
        "/leaderboards/saratoga/0000-01",
    ],
)
def test_not_found(bot, path):
    assert bot.refused("GET", path)["code"] == "not_found"


def test_wrong_method_and_large_body(bot):
    assert bot.refused("PUT", "/players")["status"] == 405
    assert bot.refused("POST", "/players", b" " * 70_000)["code"] == "too_large"


def test_an_attempt_is_its_owners_alone(bot):
    path, stranger = f"/attempts/{bot.start(seed=1)['id']}", Caller()
    for headers, status in (
        (stranger.headers, 404),
        ({}, 401),
        ({"Authorization": "Bearer x"}, 401),
    ):
        stranger.headers = headers
        assert stranger.refused("GET", path)["status"] == status
        assert stranger.refused("POST", f"{path}/resign")["status"] == status
        assert (
            stranger.refused("POST", f"{path}/moves", {"version": 0, "moves": ["draw"]})["status"]
            == status
        )


def test_a_cookie_needs_its_csrf_token(db):
    browser = Client(enforce_csrf_checks=True)
    assert browser.post("/api/v1/guests").json()["error"]["code"] == "csrf_failed"
    browser.get("/")
    assert (
        browser.post(
            "/api/v1/guests", headers={"X-CSRFToken": browser.cookies["faceup_csrf"].value}
        ).status_code
        == 201
    )
    start = {
        "path": "/api/v1/attempts",
        "data": {"game": "saratoga", "seed": 1},
        "content_type": "application/json",
    }
    assert browser.post(**start).status_code == 403
    assert (
        browser.post(
            **start, headers={"X-CSRFToken": browser.cookies["faceup_csrf"].value}
        ).status_code
        == 201
    )
