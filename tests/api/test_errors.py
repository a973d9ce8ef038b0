import pytest
from django.test import Client

from accounts.names import name_key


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


def test_the_first_bad_item_is_named(bot):
    error = bot.bad_move(bot.start(seed=1), "draw", *[1] * 20_000)
    assert error["message"] == 'moves: item 1: A move is text, such as "7H-5".'


def test_a_vast_name_is_never_normalised(bot):
    """That takes quadratic time. It would also have merged the first accent into the "a"."""
    name = "a" + "\u0301" * 5_000 + "\u0316" * 5_000
    assert "this has 10001" in bot.refused("POST", "/players", {"name": name})["message"]
    assert len(name_key(name)) <= 1_000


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


def test_a_cookie_works_with_its_csrf_token(db):
    browser = Client(enforce_csrf_checks=True)
    browser.get("/")

    def post(path, body):
        headers = {"X-CSRFToken": browser.cookies["faceup_csrf"].value}
        return browser.post(f"/api/v1{path}", body, "application/json", headers=headers)

    assert browser.generic("POST", "/api/v1/guests").json()["error"]["code"] == "csrf_failed"
    assert post("/guests", {}).status_code == 201
    assert post("/attempts", {"game": "saratoga", "seed": 1}).status_code == 201


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "text/plain", "", "a/b; ="])
@pytest.mark.parametrize(("body", "is_bot"), [(b"", True), (b'{"bot": false}', False)])
def test_a_body_is_json_whatever_it_is_labelled(db, kind, body, is_bot):
    labels = {"CONTENT_TYPE": kind, "HTTP_ACCEPT": "text/html"}
    assert Client().generic("POST", "/api/v1/players", body, **labels).json()["bot"] is is_bot
