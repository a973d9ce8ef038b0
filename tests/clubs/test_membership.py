import json
from functools import partial

import pytest
from django.db import transaction

from accounts.models import Player
from accounts.services.registration import merge_guest
from clubs import limits, models
from clubs.signals import membership_ended
from leaderboards.services.moderation import set_hidden
from tests.clubs.conftest import EVENING, Club
from tests.support.callers import Caller
from tournaments.models import Tournament
from tournaments.services.clearing import clear_deleted_clubs


def stored(caller):
    return Player.objects.get(pk=caller.id)


@pytest.fixture
def ended():
    """The ids of those whose membership was announced as over."""
    ids = []

    def note(player, **_):
        ids.append(player.id)

    membership_ended.connect(note)
    yield ids
    membership_ended.disconnect(note)


def test_a_request_waits_unseen_and_sees_nothing_until_it_is_admitted(club, client):
    member, asker = club.add(), Caller()
    assert client.get(f"/api/v1/invitations/{club.code}").json() == {"name": "The Aces", "size": 2}
    spaced = " ".join(club.code.upper().replace("O", "0"))
    link = club.json["invitation_url"]
    waiting = {"id": club.id, "name": "The Aces", "role": "pending"}
    for pasted in (club.code, spaced, f"Join us! {link}?utm=1 ok", f"\u200e<{link}/>."):
        assert asker.ok("POST", "/clubs/join", {"code": pasted}) == waiting
    for wrong in (club.code[:-1], f"{club.code}a", "é/join/", club.id):
        assert asker.refused("POST", "/clubs/join", {"code": wrong})["code"] == "not_found"
    assert asker.get("/clubs") == {"next": None, "results": [], "pending": [waiting]}
    assert asker.refused("GET", club.path)["code"] == "not_found"
    assert [club.owner.get(club.path)[key] for key in ("size", "waiting")] == [2, 1]
    assert [member.get(club.path)[key] for key in ("code", "invitation_url", "waiting")] == [
        None
    ] * 3
    seen = [each.get(f"{club.path}/members")["results"] for each in (member, club.owner)]
    assert [[row["role"] for row in rows] for rows in seen] == [
        ["owner", "member"],
        ["owner", "member", "pending"],
    ]

    new_code = club.owner.ok("POST", f"{club.path}/code")["code"]
    assert club.join(Caller()).status_code == 404
    club.owner.ok("PUT", club.member(asker), {"role": "member"})
    assert asker.ok("POST", "/clubs/join", {"code": new_code})["role"] == "member"
    assert [each["id"] for each in asker.get("/clubs")["results"]] == [club.id]
    assert json.loads(asker.download("/me/export"))["clubs"][0]["name"] == "The Aces"
    set_hidden(stored(asker), True)
    assert asker.player["name"] not in member.send("GET", f"{club.path}/members").text


def test_each_role_may_do_only_what_is_its_own(club):
    outsiders = [club.add("pending"), club.add("banned"), Caller()]
    actors = [club.owner, club.add("admin"), club.add(), *outsiders]
    admin, member, asker, banned = map(club.add, ("admin", "member", "pending", "banned"))
    # The status for the owner, an admin and a member. Everyone else gets 404.
    rules = [
        ("GET", f"{club.path}/head-to-head/saratoga", None, 200, 200, 200),
        ("GET", f"{club.path}/leaderboards/saratoga/all", None, 200, 200, 200),
        ("GET", f"{club.path}/bans", None, 200, 200, 403),
        ("PATCH", club.path, {"name": "Kings"}, 200, 200, 403),
        ("PATCH", club.path, {"name": "\u200d"}, 400, 400, 403),
        ("POST", f"{club.path}/code", None, 200, 200, 403),
        ("DELETE", club.path, None, 204, 403, 403),
        ("PUT", club.member(asker), {"role": "member"}, 200, 200, 403),
        ("PUT", club.member(asker), {"role": "admin"}, 200, 403, 403),
        ("PUT", club.member(member), {"role": "owner"}, 200, 403, 403),
        ("PUT", club.member(admin), {"role": "member"}, 200, 403, 403),
        ("PUT", club.member(actors[1]), {"role": "member"}, 200, 200, 403),
        ("PUT", club.member(club.owner), {"role": "member"}, 400, 403, 403),
        ("PUT", club.member(banned), {"role": "member"}, 404, 404, 403),
        ("PUT", club.member(outsiders[2]), {"role": "member"}, 404, 404, 403),
        ("DELETE", club.member(member), None, 204, 204, 403),
        ("DELETE", club.member(admin), None, 204, 403, 403),
        ("DELETE", club.member(club.owner), None, 204, 403, 403),
        ("DELETE", club.member(banned), None, 404, 404, 403),
        ("PUT", club.ban(asker), None, 200, 200, 403),
        ("PUT", club.ban(admin), None, 200, 403, 403),
        ("PUT", club.ban(club.owner), None, 403, 403, 403),
        ("DELETE", club.ban(banned), None, 204, 204, 403),
        ("DELETE", club.ban(member), None, 404, 404, 403),
    ]

    @transaction.atomic
    def status(actor, *request):
        answer = actor.send(*request).status_code
        transaction.set_rollback(True)
        return answer

    for *request, owner_gets, admin_gets, member_gets in rules:
        wanted = [owner_gets, admin_gets, member_gets, 404, 404, 404]
        assert [status(actor, *request) for actor in actors] == wanted, request


def test_only_a_ban_keeps_someone_out_and_every_exit_is_announced(club, ended):
    left, removed, banned, withdrawn = callers = [*map(club.add, ["member"] * 3 + ["pending"])]
    for each in (left, withdrawn):
        assert each.send("DELETE", club.member(each)).status_code == 204
    club.owner.send("DELETE", club.member(removed))
    for _ in range(2):
        assert club.owner.ok("PUT", club.ban(banned))["role"] == "banned"
    assert ended == [left.id, removed.id, banned.id]
    assert banned.refused("DELETE", club.member(banned))["code"] == "not_found"
    assert [club.join(each).status_code for each in callers] == [200, 200, 403, 200]
    club.owner.send("DELETE", club.ban(banned))
    assert club.join(banned).json()["role"] == "pending"


def test_opening_a_club_admits_those_who_wait_while_there_is_room(club, monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 3)
    askers = [club.add("pending") for _ in range(3)]
    assert club.owner.ok("PATCH", club.path, {"approval": False})["size"] == 3
    assert club.roles(*askers) == ["member", "member", "pending"]
    assert club.join(askers[2]).json()["error"]["code"] == "limit_reached"
    askers[0].send("DELETE", club.member(askers[0]))
    assert club.join(askers[2]).json()["role"] == "member"


@pytest.mark.both_stacks
def test_a_club_passes_on_however_its_owner_goes_and_ends_with_its_last_member(club):
    first, second, third, last = (club.add() for _ in range(4))
    admin, asker, founder = club.add("admin"), club.add("pending"), club.owner
    founder.ok("POST", "/tournaments", {**EVENING, "club": club.id})
    for _ in range(2):
        founder.ok("PUT", club.member(third), {"role": "owner"})
    assert club.roles(founder, third) == ["admin", "owner"]
    third.send("DELETE", club.member(third))
    assert club.roles(founder, admin, third) == ["owner", "admin", None]
    founder.send("DELETE", "/me")
    assert club.roles(admin, first) == ["owner", "member"]
    Player.objects.filter(pk__in=[admin.id, first.id, second.id]).delete()
    assert (club.roles(last, asker), Tournament.objects.count()) == (["owner", "pending"], 1)
    stored(last).delete()
    clear_deleted_clubs()
    assert models.Club.with_deleted.count() == Tournament.objects.count() == 0


@pytest.mark.both_stacks
def test_signing_in_keeps_the_better_role_and_any_ban(db, ended):
    guest, account = Caller(bot=False), Caller(bot=False)
    cases = [
        ("owner", None, "owner"),
        ("owner", "member", "owner"),
        ("owner", "banned", "owner"),
        ("banned", "owner", "owner"),
        ("member", "admin", "admin"),
        ("member", "pending", "member"),
        ("pending", "pending", "pending"),
        ("banned", None, "banned"),
        ("banned", "member", "banned"),
        ("member", "banned", "banned"),
    ]
    clubs = [models.Club.objects.create(name="A club") for _ in cases]
    for each, (*roles, _) in zip(clubs, cases, strict=True):
        for caller, role in zip((guest, account), roles, strict=True):
            if role:
                each.memberships.create(player_id=caller.id, role=role)
    merge_guest(stored(guest), stored(account))
    merged = [list(each.memberships.values_list("player", "role")) for each in clubs]
    assert merged == [[(account.id, role)] for *_, role in cases]
    assert sorted(ended) == sorted([guest.id, account.id])


@pytest.mark.both_stacks
def test_limits_and_the_one_owner_hold_in_a_crowd(at_once, monkeypatch):
    def statuses(*requests):
        return sorted(reply.status_code for reply in at_once(*requests))

    for limit, most in (("MOST_MEMBERS", 3), ("MOST_WAITING", 3), ("MOST_CLUBS", 3)):
        monkeypatch.setattr(limits, limit, most)
    crowd = [Caller() for _ in range(4)]
    open_club, club = Club(approval=False), Club()
    assert statuses(*(partial(open_club.join, each) for each in crowd)) == [200, 200, 409, 409]
    assert statuses(*(partial(club.join, each) for each in crowd)) == [200, 200, 200, 409]
    put = partial(club.owner.send, "PUT")
    admissions = (partial(put, club.member(each), {"role": "member"}) for each in crowd)
    assert statuses(*admissions) == [200, 200, 404, 409]
    found = partial(club.owner.send, "POST", "/clubs", {"name": "More"})
    assert statuses(found, found, found, partial(open_club.join, club.owner)) == [
        201,
        201,
        409,
        409,
    ]

    heirs = [each for each in crowd if club.roles(each) == ["member"]]
    handovers = (partial(put, club.member(each), {"role": "owner"}) for each in heirs)
    assert statuses(*handovers) == [200, 403]
    assert statuses(*(partial(each.send, "DELETE", "/me") for each in heirs)) == [204, 204]
    assert club.roles(club.owner) == ["owner"]
