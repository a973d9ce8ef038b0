import json
import re

import pytest
from asgiref.sync import async_to_sync

from accounts.models import Player
from games.models import Attempt, LogEntry
from leaderboards.services.tally import sweep
from tests.support.callers import Caller
from tests.support.people import PASSWORD, Person

pytestmark = pytest.mark.both_stacks


def test_registering_keeps_the_guests_history_and_rank(win):
    guest = Person()
    assert re.fullmatch(r"[A-Z][a-z]+ [A-Z][a-z]+", guest.get("/me")["name"])
    win(guest)
    guest.register("Åsa")
    elsewhere = Person()
    assert elsewhere.form("sign-in", name="åSA", password=PASSWORD).status_code == 302
    me = elsewhere.get("/me")
    assert (me["id"], me["registered"], me["streaks"]["all"]["current"]) == (guest.id, True, 1)
    assert elsewhere.get("/leaderboards/saratoga/today")["me"]["player"]["name"] == "Åsa"


def test_a_guests_win_joins_an_account_unranked_and_uses_up_its_first_attempt(win):
    account, guest = Person(), Person()
    account.register("Kim")
    won = win(guest)
    guest.form("sign-in", name="Kim", password=PASSWORD)
    sweep()
    assert account.get(f"/attempts/{won['id']}")["league"] is None
    assert account.get("/leaderboards/saratoga/all?by=moves")["count"] == 0
    assert account.get("/me")["streaks"]["all"]["current"] == 0
    assert win(account)["first"] is False
    assert account.get("/leaderboards/saratoga/today?by=time")["count"] == 0
    assert account.get("/leaderboards/saratoga/today?by=moves")["count"] == 1


def test_signing_in_leaves_the_accounts_own_game_in_play(win):
    account, guest = Person(), Person()
    account.register("Kim")
    own = account.start(daily="today")
    guest.start(daily="today")
    guest.form("sign-in", name="Kim", password=PASSWORD)
    assert guest.start(daily="today") == own
    assert Attempt.objects.filter(player=account.id).count() == 2


def test_a_recovery_code_works_once_and_signs_other_devices_out(win):
    owner, other = Person(), Person()
    code = owner.register("Kim")
    fields = {"name": "kim", "code": f" {code.lower()} ", "password": "a fresh deck"}
    assert other.form("recover", **{**fields, "password": "short"}).status_code == 400
    assert "Keep this code" in other.form("recover", **fields).text
    assert other.get("/me")["id"] == owner.id
    assert owner.refused("GET", "/me")["status"] == 401
    assert "do not match" in Person().form("recover", **fields).text


def test_a_guest_has_no_password_or_code_to_guess(win):
    name = Person().get("/me")["name"]
    assert Person().form("sign-in", name=name, password="!").status_code == 400
    assert Person().form("recover", name=name, code="-", password=PASSWORD).status_code == 400


def test_changing_a_password_needs_the_old_one(win):
    owner = Person()
    owner.register("Kim")
    assert owner.form("password", current="wrong", password="a fresh deck").status_code == 400
    assert owner.form("register", name="Kim", password="a fresh deck").status_code == 400
    assert owner.form("password", current=PASSWORD, password="a fresh deck").status_code == 200
    assert owner.get("/me")["name"] == "Kim"


def test_sign_in_is_rate_limited(win, clock):
    Person().register("Kim")
    guesser = Person()
    statuses = [
        guesser.form("sign-in", name=name, password="no").status_code for name in ["Kim", "KIM"] * 6
    ]
    assert statuses == [400] * 10 + [429] * 2
    clock.shift(int(guesser.form("sign-in", name="Kim", password=PASSWORD)["Retry-After"]))
    assert guesser.form("sign-in", name="Kim", password=PASSWORD).status_code == 302


@pytest.mark.parametrize(
    ("taken", "tried"),
    [
        ("Ada", "aDA"),
        ("Straße", "STRASSE"),
        ("Émile", "E\u0301mile"),
        ("Ada", "Ａｄａ"),
        ("a b", "a  b"),
        ("Ada", "A\u200dda"),
        ("Işık", "IŞIK"),
        ("İpek", "ipek"),
        ("ΟΔΟΣ", "οδος"),
    ],
)
def test_names_are_unique_whatever_their_case(bot, taken, tried):
    Caller(name=taken)
    assert "is taken" in bot.refused("PATCH", "/me", {"name": tried})["message"]


@pytest.mark.parametrize(
    "name", ["山田 太郎", "می\u200cخواهم", "नमस्ते", "👩\u200d🚀", "x" * 32, "<b>&'\"", "=1+1"]
)
def test_names_take_any_script(bot, name):
    assert bot.ok("PATCH", "/me", {"name": name})["name"] == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        " ",
        "x" * 33,
        "a\nb",
        "a\0",
        "a\u202eb",
        "a\u2066",
        "a\u200fb",
        "\u200d",
        "\u3164",
        "a\u2028b",
        "\ud800",
    ],
    ids=ascii,
)
def test_names_refuse_control_and_direction_characters(bot, name):
    assert bot.refused("POST", "/players", {"name": name})["field"] == "name"


def test_export_holds_every_action_but_no_secret(win):
    guest = Person()
    won = win(guest)
    guest.register("Kim")

    async def read(response):
        return b"".join([block async for block in response.streaming_content])

    text = async_to_sync(read)(guest.send("GET", "/me/export")).decode()
    (attempt,) = json.loads(text)["attempts"]
    assert (len(attempt["actions"]), attempt["seed"]) == (won["moves"], None)
    assert Player.objects.get().password not in text


def test_deleting_an_account_removes_its_games_and_closes_up_the_ranks(win, clock):
    leaver, stayer = Person(), Person()
    stayer.start(daily="today")
    win(leaver)
    win(stayer)
    leaver.register("Kim")
    assert leaver.form("delete", current="wrong").status_code == 400
    assert leaver.form("delete", current=PASSWORD).status_code == 302
    assert set(LogEntry.objects.values_list("attempt__player", flat=True)) == {stayer.id}
    for period in ("today", "all"):
        leaderboard = stayer.get(f"/leaderboards/saratoga/{period}")
        assert (leaderboard["count"], leaderboard["me"]["rank"]) == (1, 1)


def test_taking_anothers_id_as_a_name_does_not_stop_them_from_leaving(db):
    Person().register("Kim")
    leaver, guest = Person(), Person()
    for each in (leaver, guest):
        assert Person().form("name", name=each.id).status_code == 302
    assert (leaver.form("delete").status_code, guest.sign_in("Kim")) == (302, 302)
