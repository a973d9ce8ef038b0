import re

from accounts.models import Player
from clubs import models
from leaderboards.services.moderation import set_hidden
from tests.clubs.conftest import EVENING, Club
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.callers import Caller
from tests.support.people import Person
from tests.support.scenes import known_daily, win_daily


def test_a_link_joins_nobody_until_it_is_asked_to_and_then_once(club):
    Caller(name="Mum")
    wanted = club.owner.ok("POST", "/tournaments", {**EVENING, "club": club.id})["id"]
    link, visitor = f"/join/{club.code.upper()}.?tournament={wanted}", Person(is_guest=False)
    assert 'property="og:title" content="Join The Aces"' in visitor.page(link).text
    refused = visitor.post(link, name="mum")
    assert (refused.status_code, 'value="mum 2"' in refused.text) == (400, True)
    assert visitor.post("/clubs", name="x" * 33).status_code == 400
    assert Player.objects.count() == 2

    token = visitor.form_token()
    (waiting,) = {visitor.post(link, token, name="Mum 2")["Location"] for _ in range(2)}
    asker = models.Membership.objects.get(role="pending").player
    assert asker.name == "Mum 2"
    for path in (waiting, link, club.path, f"/join?code=Look: {club.json['invitation_url']}"):
        assert "Waiting for an admin" in visitor.page(path).text
    club.owner.ok("PUT", club.member(asker), {"role": "member"})
    for path in (waiting, link):
        assert visitor.client.get(path)["Location"] == f"/tournaments/{wanted}"
    assert visitor.client.get(f"/join/{club.code}?tournament=%00")["Location"] == club.path
    club.owner.ok("POST", f"{club.path}/code")
    assert "for a new link" in visitor.page(link).text


def test_pages_and_the_calendar_are_for_members_and_kept_from_caches_and_crawlers(club, client):
    member = club.add(caller=Person())
    club.owner.ok("POST", "/tournaments", {**EVENING, "club": club.id})
    calendar = member.get(club.path)["calendar_url"]
    assert "SUMMARY:Friday" in client.get(calendar).text
    paths = [club.path + part for part in ("", "/members", "/settings", "/tournaments")]
    asker = club.add("pending", name="Asker")
    for path in (*paths, f"{club.path}/members/{asker.id}", "/clubs", calendar):
        page = member.page(path)
        assert (page.status_code, page["X-Robots-Tag"]) == (200, "noindex, nofollow")
        assert ("no-store" in page["Cache-Control"], page["Referrer-Policy"]) == (
            True,
            "same-origin",
        )
        assert not re.search(f"{club.code}|Asker", page.text)
    assert member.post(f"{club.path}/settings", name="Mine").status_code == 403
    for action in (f"admit {asker.id}", f"decline {asker.id}", "delete", "ban \0", ""):
        reply = member.shown_after(member.post(f"{club.path}/change", do=action))
        assert 'class="flash error"' in reply.text
    assert club.roles(asker) == ["pending"]

    club.owner.ok("PUT", club.ban(member))
    for path in (*paths, f"{club.path}/waiting", calendar):
        for page in (member.page(path), client.get(path)):
            assert (page.status_code, "The Aces" in page.text) == (404, False)


def test_an_owner_runs_the_club_from_its_pages(db):
    owner = Person()
    club = Club(owner)
    seen, declined, late = (club.add("pending") for _ in range(3))

    def press(action, *callers):
        ids = " ".join(each.id for each in callers)
        return text_of(owner.shown_after(owner.post(f"{club.path}/change", do=f"{action} {ids}")))

    assert "a guest with no password" in press("admit", seen)
    press("decline", seen, declined)
    assert club.roles(seen, declined, late) == ["member", None, "pending"]
    assert "Banned" in press("ban", late)
    assert "Lift the ban" in owner.page(club.member(late)).text
    press("lift-ban", late)
    assert "not in the club" in press("remove", late)
    refused = owner.post(f"{club.path}/settings", name="n" * 33)
    assert (refused.status_code, "n" * 33 in refused.text) == (400, True)
    owner.post(f"{club.path}/settings", name="<i>Kings")
    assert [owner.get(club.path)[key] for key in ("name", "approval")] == ["<i>Kings", False]
    for path in ("/", "/clubs", club.path, "/account/delete"):
        page = owner.page(path).text
        assert ("&lt;i&gt;Kings" in page, "<i>Kings" in page) == (True, False)
    assert club.code not in press("replace-code")
    assert f"pass to {seen.player['name']}" in text_of(owner.page(f"{club.path}/settings"))
    press("leave-as-owner", seen)
    assert club.roles(owner, seen) == [None, "owner"]


def test_the_club_and_home_pages_tell_how_the_day_is_going(clock, db):
    me = Person()
    me.ok("PATCH", "/me", {"name": "Me"})
    club = Club(me)
    ann, bo, cy, rude, _ = (club.add(name=name) for name in ("Ann", "Bo", "Cy", "Rude", "Di"))
    known_daily("saratoga", NOON.date())
    for caller, seconds in ((ann, 61), (me, 75), (rude, 30), (Caller(bot=False), 20)):
        win_daily(Player.objects.get(pk=caller.id), "saratoga", NOON.date(), seconds)
    set_hidden(Player.objects.get(pk=rude.id), True)
    bo.start(daily="today")
    cy.resign(cy.start(daily="today"))
    me.ok("POST", "/tournaments", {**EVENING, "club": club.id})
    page = text_of(me.page(club.path))
    assert "4 of 5 have played" in page
    assert "1 Ann 1:01 2 Me 1:15 Bo Playing Cy No result Yet to play: Di 4 of 5" in page
    assert "Won Lost Tied Ann 0 1 0" in page
    assert "Rude" not in page + me.page(f"{club.path}/members").text
    home = text_of(me.page("/"))
    assert "4 of 5 have played today. 1 Ann 1:01 2 Me 1:15 Bo Playing Cy No result Di Yet" in home
    assert "Your tournaments Friday" in home
    clock.shift(24 * 3600)
    assert "You came 2nd of the 4 who played in The Aces ." in text_of(me.page("/"))


def test_a_guests_clubs_follow_them_through_registering_and_signing_in(db):
    laptop, phone = Person(), Person()
    clubs = [Club(laptop), Club(phone)]
    laptop.register("Ada")
    assert "a guest with no password" not in laptop.page(clubs[0].path).text
    assert phone.sign_in("Ada") == 302
    listed = laptop.get("/clubs")["results"]
    assert {each["id"]: each["role"] for each in listed} == {each.id: "owner" for each in clubs}
