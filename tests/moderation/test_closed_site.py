import re
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import get_resolver

from accounts.models import Player
from accounts.services import invitations
from accounts.services.tokens import digest
from accounts.sign_ins import SignIn, ended_among
from common.errors import Refusal
from operations.services import cleanup
from tests.api.routes import PREFIX, ROUTES
from tests.pages.reading import text_of
from tests.support.people import PASSWORD, Person

OPEN = {
    *("account/sign-in", "account/recover", "link", "link/wait", "offline", "robots.txt"),
    *("manifest.webmanifest", "service-worker.js", "welcome/x", "calendars/x.ics"),
}


@pytest.fixture
def closed(settings, ann):
    settings.INVITATION_ONLY = True


def invite(*options):
    call_command("invite", *options, stdout=(out := StringIO()), stderr=StringIO())
    return out.getvalue().strip()


def test_a_stranger_is_shown_nothing_at_any_address(closed, ann):
    stranger, players = Client(), Player.objects.count()
    patterns = get_resolver("pages.urls").url_patterns
    pages = {re.sub(r"<[^>]*>", "x", str(each.pattern)) for each in patterns}
    assert len(pages) > 50
    for path in pages - OPEN | {"admin/", "nowhere", f"players/{ann.id}"}:
        reply = stranger.get(f"/{path}")
        assert reply.status_code == 403, path
        assert "by invitation only" in reply.text
        assert "og:" not in reply.text
    for route in ROUTES:
        for headers in ({}, {"Authorization": "Bearer wrong"}):
            path = PREFIX + re.sub(r"{\w+}", "x", route.path)
            reply = stranger.generic(route.method, path, headers=headers)
            assert "by invitation only" in reply.json()["error"]["message"], route
    assert (
        stranger.post("/account/register", {"name": "In", "password": PASSWORD}).status_code == 403
    )
    assert Player.objects.count() == players
    assert stranger.get("/robots.txt").text == "User-agent: *\nAllow: /calendars/\nDisallow: /\n"
    links = set(re.findall(r'<a [^>]*href="([^"?]*)', stranger.get("/account/sign-in").text))
    assert links == {"/", "/account/recover", "/link"}
    assert ann.get("/leaderboards/saratoga/today")["count"] == 0


def test_an_invitation_lets_in_as_many_as_it_says_until_it_runs_out(closed, clock):
    link, late = invite("--uses", "2"), invite("--days", "1")
    first, second, third = (Person(is_guest=False) for _ in range(3))
    assert "What this site stores" in third.page(link).text
    assert "does not allow" in first.post(link, name="shit").text
    token = first.form_token()
    for _ in range(2):
        assert first.post(link, token, name="Mum").status_code == 302
    assert first.page(link).request["PATH_INFO"] == "/"
    assert first.register("Mum")
    assert second.post(link).status_code == 302
    assert second.page("/").status_code == 200
    assert "used up" in text_of(third.post(link))
    clock.shift(timedelta(days=1))
    assert third.page(late).status_code == 404
    assert third.page("/").status_code == 403
    assert third.sign_in("Mum") == 302
    assert third.page("/").status_code == 200


def test_the_admin_makes_and_withdraws_invitations(closed, staff, act):
    terms = {"uses_left": 3, "expires_at_0": "2031-01-01", "expires_at_1": "00:00"}
    listed = staff.post("/admin/accounts/invitation/add/", terms, follow=True)
    link = re.search(r'href="http://testserver(/welcome/\w+)"', listed.text)[1]
    assert Client().get(link).status_code == 200
    (made,) = listed.context["cl"].result_list
    staff.post(f"/admin/accounts/invitation/{made.pk}/delete/", {"post": "yes"})
    assert Client().get(link).status_code == 404


@pytest.mark.both_stacks
def test_a_crowd_takes_no_more_places_than_there_are(at_once):
    code = invite("--uses", "2").rpartition("/")[2]

    def enter():
        try:
            return invitations.accept(code, None)
        except Refusal:
            return None

    assert sum(map(bool, at_once(*[enter] * 6))) == 2


def test_shutting_a_player_out_ends_every_way_in_until_it_is_undone(staff, act):
    person = Person()
    code = person.register("Gone")
    secret = person.ok("POST", "/bots", {})
    bot = {"Authorization": f"Bearer {secret['token']}"}
    socket = SignIn(secret["id"], digest(secret["token"]))

    def ways_in():
        return [
            person.send("GET", "/me").status_code == 200,
            Client().get("/api/v1/me", headers=bot).status_code == 200,
            Person(is_guest=False).sign_in("Gone") == 302,
            not ended_among([socket]),
        ]

    act("accounts/player", "shut_out", person.id)
    assert ways_in() == [False] * 4
    recovery = Person(is_guest=False).form("recover", name="Gone", code=code, password="new cards!")
    assert "shut this account out" in text_of(recovery)
    act("accounts/player", "let_in", person.id)
    assert ways_in() == [True] * 4
    own = Player.objects.get(is_staff=True).pk
    assert "cannot be shut out" in act("accounts/player", "shut_out", own)[0]


def test_an_invited_guest_is_kept_even_if_the_site_is_opened(closed, settings, clock, ann):
    guest = Person(is_guest=False)
    guest.post(invite(), name="Gran")
    clock.shift(timedelta(days=31))
    cleanup.clean_up()
    assert ann.get("/me")["name"] == "Ann"
    settings.INVITATION_ONLY = False
    cleanup.clean_up()
    assert guest.get("/me")["name"] == "Gran"


def test_a_members_token_admits_nobody_but_their_own_bots(db, settings, act):
    member = Person()
    member.register("Kim")
    token = {"Authorization": f"Bearer {member.ok('POST', '/tokens', {})['token']}"}
    settings.INVITATION_ONLY = True
    program = Client(headers=token)

    def create(caller, **terms):
        return caller.post("/api/v1/players", terms, content_type="application/json")

    bot = Client(headers={"Authorization": f"Bearer {create(program).json()['token']}"})
    players = Player.objects.count()
    assert [create(program, bot=False).status_code, create(bot).status_code] == [403, 400]
    for path, fields in (
        ("/account/register", {"name": "In", "password": PASSWORD}),
        ("/clubs", {"name": "Ours"}),
        (f"/report?player={member.id}", {"about": f"player={member.id}"}),
    ):
        assert "Only an invitation" in program.post(path, fields).text
    assert Player.objects.count() == players
    assert len(member.get("/bots")["results"]) == 1
    act("accounts/player", "shut_out", member.id)
    assert bot.get("/api/v1/me").status_code == 401


@pytest.mark.parametrize(("form", "said"), [("delete", "are deleted"), ("sign-out", "signed out")])
def test_whoever_leaves_is_told_that_they_have(db, settings, form, said):
    member = Person()
    member.register("Kim")
    settings.INVITATION_ONLY = True
    assert "a new invitation" in text_of(member.page("/account/delete"))
    page = member.shown_after(member.form(form, current=PASSWORD))
    assert (page.status_code, said in text_of(page)) == (200, True)
    assert "?next=/account" not in member.form(form).text
