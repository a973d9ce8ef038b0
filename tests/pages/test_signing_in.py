"""The owner gets in, however they type and whoever else has tried. Nobody else stays in."""

import json
import unicodedata
from copy import deepcopy
from importlib import import_module

import pytest
from django.apps import apps
from django.contrib.auth.hashers import make_password

from accounts import limits
from accounts.models import Player
from accounts.services import players, registration, tokens
from common.errors import Refusal
from tests.pages.reading import text_of
from tests.support.callers import Caller
from tests.support.people import PASSWORD, Person, secret_on

pytestmark = pytest.mark.usefixtures("win")

SCOTLAND = "🏴" + "".join(chr(0xE0000 + ord(letter)) for letter in "gbsct\x7f")
SPELLINGS = [
    ("café crème", "cafe\u0301 cre\u0300me"),
    ("O'Brien's deck", "O’Brien’s deck"),
    ('the "best" hand', "the “best” hand"),
    ("red--and black", "red—and black"),
    ("wait for it...", "wait for it…"),
    ("I ❤ my cards", "I ❤\ufe0f my cards"),
    ("full house 52", "ｆｕｌｌ\u3000ｈｏｕｓｅ\u00a0５２"),
    ("Ştefan and Ţiţi", "Ștefan and Țiți"),
    ("علي كريم زاده", "علی کریم زاده"),
    ("한글 비밀번호입니다", unicodedata.normalize("NFD", "한글 비밀번호입니다")),
]


def stranger(address="127.0.0.1"):
    return Person(address=address, is_guest=False)


def guess(guesser, times):
    return [guesser.sign_in("Kim", "a guess") for _ in range(times)]


@pytest.mark.parametrize("pair", SPELLINGS, ids=ascii)
def test_what_looks_the_same_signs_in(pair):
    for first, second in (pair, pair[::-1]):
        Person().register(first, first)
        visitor = stranger()
        assert visitor.sign_in(second, second.upper() + "!") == 400
        assert visitor.sign_in(f"\u200f{second} ", second) == 302
        assert "is taken" in Caller().refused("PATCH", "/me", {"name": second})["message"]
        Player.objects.all().delete()


@pytest.mark.parametrize(
    ("stored", "typed"),
    [*((each, each) for _, each in SPELLINGS), SPELLINGS[0], SPELLINGS[0][::-1]],
    ids=ascii,
)
def test_a_password_from_the_first_release_signs_in_and_ends_no_other_sign_in(stored, typed):
    owner = Caller(name="Kim", bot=False)
    Player.objects.update(password=make_password(stored))
    first, second = stranger(), stranger()
    assert (first.sign_in("Kim", typed), second.sign_in("Kim", typed)) == (302, 302)
    assert first.get("/me")["id"] == owner.get("/me")["id"]


@pytest.mark.both_stacks
def test_a_stronger_hash_at_sign_in_revokes_no_token():
    owner = Caller(name="Kim", bot=False)
    Player.objects.update(password=(weak := make_password(PASSWORD, salt="short")))
    visitor = stranger()
    assert visitor.sign_in("Kim") == 302
    assert Player.objects.get().password != weak
    assert owner.get("/me")["id"] == visitor.get("/me")["id"]


@pytest.mark.both_stacks
def test_old_names_that_now_count_as_one_each_still_sign_in():
    for name in ("O’Neil", "O'Neil", "D’Arcy"):
        Player.objects.create(
            name=name, name_key=name.lower(), password=make_password(name.encode().hex())
        )
    import_module("accounts.migrations.0003_name_keys_as_they_look").renew_keys(apps, None)
    for player in Player.objects.all():
        for typed in (player.name.replace("’", "'"), player.name.replace("'", "’")):
            visitor = stranger()
            assert visitor.sign_in(typed, player.name.encode().hex()) == 302
            assert visitor.get("/me")["name"] == player.name
            assert "renamed" not in visitor.page("/profile").text


@pytest.mark.parametrize(
    "name",
    [f"Kim {SCOTLAND}", "\U0001fa77", "👩🏽\u200d❤\ufe0f\u200d💋\u200d👨🏿", "#\ufe0f\u20e3", "🇳🇴"],
    ids=ascii,
)
@pytest.mark.both_stacks
def test_a_name_takes_any_emoji(name):
    Person().register(name)
    visitor = stranger()
    assert (visitor.sign_in(name), visitor.get("/me")["name"]) == (302, name)


def test_a_flags_invisible_letters_are_refused_anywhere_else(bot):
    assert "U+E0067" in bot.refused("PATCH", "/me", {"name": "Kim" + SCOTLAND[1:]})["message"]


def test_a_recovery_code_is_read_as_a_japanese_keyboard_types_it():
    wide = "".join(chr(ord(each) + 0xFEE0) for each in Person().register("Kim"))
    assert secret_on(stranger().form("recover", name="Kim", code=wide, password="a fresh deck"))


@pytest.mark.both_stacks
def test_a_stranger_at_the_next_desk_or_far_away_locks_nobody_out():
    code = Person().register("Kim")
    assert guess(stranger(), 30) == [400] * 10 + [429] * 20
    assert [guess(stranger("192.0.2.7"), 1)[0] for _ in range(22)] == [400] * 20 + [429] * 2
    assert stranger().sign_in("Kim") == 302
    assert secret_on(stranger().form("recover", name="Kim", code=code, password="a fresh deck"))


def test_guesses_from_everywhere_are_limited_and_leave_the_owner_their_devices_and_code():
    phone, laptop = Person(), stranger()
    code = phone.register("Kim")
    assert (laptop.sign_in("Kim"), laptop.form("sign-out").status_code) == (302, 302)
    tries = [status for host in range(11) for status in guess(stranger(f"192.0.2.{host}"), 10)]
    assert tries.count(400) == limits.TRIES_BY_NAME.count - 1
    assert stranger("192.0.2.99").sign_in("Kim") == 429
    assert laptop.sign_in("Kim") == 302
    assert phone.form("delete", current="a slip").status_code == 400
    assert secret_on(stranger().form("recover", name="Kim", code=code, password="a fresh deck"))


def test_a_device_is_trusted_for_its_own_accounts_and_not_without_limit():
    Person().register("Kim")
    guesser = Person()
    guesser.register("Lee")
    assert guess(guesser, 11)[-2:] == [400, 429]
    assert [guesser.sign_in("Lee", "a guess") for _ in range(11)][-2:] == [400, 429]


@pytest.mark.parametrize("form", ["recover", "password"])
@pytest.mark.both_stacks
def test_a_new_password_revokes_the_players_own_tokens_and_says_so(form):
    owner, program, bot = Person(), Caller(), Caller()
    program.headers = {"Authorization": f"Bearer {owner.ok('POST', '/tokens', {})['token']}"}
    code = owner.register("Kim")
    bot.headers = {"Authorization": f"Bearer {program.ok('POST', '/bots', {})['token']}"}
    page = owner.form(form, name="Kim", code=code, current=PASSWORD, password="a fresh deck")
    assert "tokens of your own are revoked. Your bots keep theirs" in page.text
    assert program.refused("POST", "/tokens", {})["status"] == 401
    assert (bot.get("/me")["bot"], owner.get("/me")["name"]) == (True, "Kim")


@pytest.mark.both_stacks
def test_a_request_that_a_reset_overtakes_grants_nothing():
    code = Person().register("Kim")
    as_let_in = Player.objects.get()
    registration.recover("Kim", code, "a fresh deck")
    for grant in (tokens.issue, lambda player: registration.set_password(player, PASSWORD)):
        with pytest.raises(Refusal, match="just been changed"):
            grant(as_let_in)
    assert (stranger().sign_in("Kim", "a fresh deck"), as_let_in.tokens.count()) == (302, 0)


@pytest.mark.both_stacks
def test_a_name_that_the_host_took_away_signs_in_until_the_player_picks_another():
    owner, admin = Person(), stranger()
    code = owner.register("Rude")
    admin.client.force_login(Player.objects.create_superuser("Mod", PASSWORD))
    admin.post(f"/admin/accounts/player/{owner.id}/change/", name="Polite")
    assert "renamed you from <bdi>Rude" in owner.page("/profile").text
    assert json.loads(owner.download("/me/export"))["player"]["former_names"] == ["Rude"]
    Person().register("rude", "another's password")

    visitor = stranger()
    page = visitor.shown_after(visitor.form("sign-in", name="RUDE", password=PASSWORD))
    assert ("renamed you “Polite”" in page.text, visitor.get("/me")["id"]) == (True, owner.id)
    assert secret_on(visitor.form("recover", name="Rude", code=code, password=PASSWORD))
    players.rename(Player.objects.get(pk=owner.id), "Kim")
    assert (stranger().sign_in("Rude"), stranger().sign_in("Kim")) == (400, 302)


@pytest.mark.both_stacks
def test_the_admins_door_brings_a_guests_games_along_and_is_for_staff():
    Player.objects.create_superuser("Mod", PASSWORD)
    Person().register("Kim")
    guest = Person()
    attempt = guest.start(seed=1)
    assert "may not use" in guest.post("/admin/login/", username="Kim", password=PASSWORD).text
    reply = guest.post("/admin/login/", username="mod", password=PASSWORD)
    assert (reply.headers["Location"], guest.get("/me")["name"]) == ("/admin/", "Mod")
    assert guest.get(f"/attempts/{attempt['id']}")["status"] == "playing"


@pytest.mark.parametrize("path", ["/account/sign-in", "/account/recover", "/admin/login/"])
def test_every_way_in_warns_a_guest_who_has_begun_the_daily(path):
    guest = Person()
    assert "timed try" not in guest.page(path).text
    guest.start(daily="today")
    assert "today's Saratoga as a guest. If you sign in, that game becomes unranked" in text_of(
        guest.page(path)
    )


@pytest.mark.parametrize(
    ("asked", "reached"), [("/daily/saratoga", "/daily/saratoga"), ("//example.org/", "/profile")]
)
def test_a_way_in_leads_back_to_a_page_of_this_site(asked, reached):
    code, visitor = Person().register("Kim"), stranger()
    reply = visitor.form(f"sign-in?next={asked}", name="Kim", password=PASSWORD)
    assert reply.headers["Location"] == reached
    reply = visitor.form(f"recover?next={asked}", name="Kim", code=code, password=PASSWORD)
    assert visitor.post(reply.headers["Content-Location"]).headers["Location"] == reached


@pytest.mark.both_stacks
def test_deleting_an_account_names_its_bots_and_the_export_holds_their_games():
    owner, bot = Person(), Caller()
    owner.register("Kim")
    owner.ok("POST", "/bots", {"name": "Idle"})
    made = owner.ok("POST", "/bots", {"name": "<Deep>"})
    bot.headers = {"Authorization": f"Bearer {made['token']}"}
    bot.move(bot.start(seed=1), "draw")
    page = owner.page("/account/delete").text
    assert ("Idle" in page, "&lt;Deep&gt;" in page) == (True, True)
    exported = json.loads(owner.download("/me/export"))["bots"]
    assert {
        each["player"]["name"]: [game["actions"][0]["action"] for game in each["attempts"]]
        for each in exported
    } == {"Idle": [], "<Deep>": ["draw"]}


def test_a_late_reply_to_the_old_cookie_leaves_the_new_one_alone(settings):
    person, other_tab = Person(), stranger()
    other_tab.client.cookies, other_tab.headers = deepcopy(person.client.cookies), person.headers
    person.register("Kim")
    for request in (("GET", "/me"), ("GET", "/games"), ("POST", "/attempts", {})):
        assert settings.SESSION_COOKIE_NAME not in other_tab.send(*request).cookies
    assert other_tab.refused("GET", "/me")["status"] == 401


def test_the_next_player_at_a_trusted_device_gets_no_more_tries_as_time_passes(clock):
    device = Person()
    device.register("Kim")
    device.form("sign-out")
    device.register("Lee")
    tries = []
    for _ in range(11):
        tries += guess(device, 1)
        clock.shift(2)
    assert tries == [400] * 10 + [429]
