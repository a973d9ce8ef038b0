"""Who may do what, on every route."""

import pytest
from django.test import Client

from tests.api.described import assert_described, operation
from tests.api.routes import PREFIX, ROUTES

# The status for the owner of whatever the path names, for another player, and for nobody.
EXPECTED = {
    "POST /players": (201, 201, 201),
    "POST /guests": (200, 200, 201),
    "GET /players/{id}": (200, 200, 200),
    "POST /reports": (201, 201, 401),
    "GET /races/running": (200, 200, 200),
    "PUT /me/visibility": (200, 200, 401),
    "GET /me": (200, 200, 401),
    "PATCH /me": (200, 200, 401),
    "DELETE /me": (400, 204, 401),  # the owner is registered, and so needs a password
    "GET /me/export": (200, 200, 401),
    "GET /me/settings": (200, 200, 401),
    "PATCH /me/settings": (200, 200, 401),
    "GET /tokens": (200, 200, 401),
    "POST /tokens": (201, 201, 401),
    "PATCH /tokens/{id}": (200, 404, 401),
    "DELETE /tokens/{id}": (204, 404, 401),
    "POST /tokens/{id}/rotate": (200, 404, 401),
    "GET /bots": (200, 200, 401),
    "POST /bots": (201, 400, 401),  # the stranger is not registered
    "DELETE /bots/{id}": (204, 404, 401),
    "GET /games": (200, 200, 200),
    "GET /dailies/{game}/{date}": (200, 200, 200),
    "GET /dailies/{game}/{date}/results.jsonl": (200, 200, 200),
    "GET /dailies/{game}/{date}/results.csv": (200, 200, 200),
    "GET /deals/{game}/{seed}/layout": (200, 200, 200),
    "GET /attempts": (200, 200, 401),
    "POST /attempts": (201, 201, 401),
    "GET /attempts/{id}": (200, 404, 401),
    "POST /attempts/{id}/moves": (200, 404, 401),
    "POST /attempts/{id}/resign": (200, 404, 401),
    "POST /attempts/{id}/pause": (200, 404, 401),
    "POST /attempts/{id}/resume": (200, 404, 401),
    "GET /attempts/{id}/layout": (200, 404, 401),
    "POST /attempts/{id}/hint": (200, 404, 401),
    "POST /attempts/{id}/coach": (200, 404, 401),
    "GET /attempts/{id}/review": (200, 404, 401),
    "GET /attempts/{id}/fair-play": (200, 404, 401),
    "POST /attempts/{id}/appeal": (200, 404, 401),
    "GET /replays/{id}": (200, 200, 200),
    "POST /replays/{id}/practice": (201, 201, 401),
    "GET /replays/{id}/layout": (200, 200, 200),
    "GET /replays/{id}/review": (202, 202, 202),
    "POST /puzzles/next": (200, 200, 401),
    "GET /puzzles/daily": (200, 200, 200),
    "GET /puzzles/{id}": (200, 200, 200),
    "POST /puzzles/{id}/tries": (200, 200, 401),
    "POST /analysis": (202, 202, 202),
    "POST /races": (201, 201, 401),
    "POST /races/quick": (200, 200, 401),
    "GET /races/{id}": (200, 200, 200),
    "POST /races/{id}/join": (200, 200, 401),
    "POST /races/{id}/ready": (200, 404, 401),
    "POST /races/{id}/leave": (200, 200, 401),  # so that leaving can be repeated
    "POST /races/{id}/claim": (200, 404, 401),
    "POST /races/{id}/rematch": (200, 404, 401),
    "POST /races/{id}/start": (200, 403, 401),
    "POST /races/{id}/remove": (200, 403, 401),
    "POST /races/{id}/readmit": (200, 403, 401),
    "GET /race-codes/{code}": (200, 200, 200),
    "GET /queues": (200, 200, 200),
    "GET /ladders/{game}": (200, 200, 200),
    "GET /leaderboards/{game}/{period}": (200, 200, 200),
    "GET /leaderboards/{game}/{period}/histogram": (200, 200, 200),
    "GET /leaderboards/{game}/{period}/clubs": (200, 200, 401),
    "GET /clubs": (200, 200, 401),
    "POST /clubs": (201, 201, 401),
    "POST /clubs/join": (200, 200, 401),
    "GET /invitations/{code}": (200, 200, 200),
    "GET /tournaments": (200, 200, 200),
    "POST /tournaments": (201, 201, 401),
}
# Inside a club: for its owner, for a member, and for nobody. It is 404 to every other player.
EXPECTED_IN_A_CLUB = {
    "GET /clubs/{id}": (200, 200, 401),
    "PATCH /clubs/{id}": (200, 403, 401),
    "DELETE /clubs/{id}": (204, 403, 401),
    "POST /clubs/{id}/code": (200, 403, 401),
    "GET /clubs/{id}/members": (200, 200, 401),
    "PUT /clubs/{id}/members/{player}": (200, 403, 401),
    "DELETE /clubs/{id}/members/{player}": (204, 403, 401),
    "GET /clubs/{id}/bans": (200, 403, 401),
    "PUT /clubs/{id}/bans/{player}": (200, 403, 401),
    "DELETE /clubs/{id}/bans/{player}": (204, 403, 401),
    "GET /clubs/{id}/leaderboards/{game}/{period}": (200, 200, 401),
    "GET /clubs/{id}/head-to-head/{game}": (200, 200, 401),
    "GET /fair-play/{scope}/self-decisions": (200, 200, 401),
    "GET /fair-play/{scope}/wins": (200, 403, 401),
    "GET /fair-play/{scope}/wins/{win}": (200, 403, 401),
    "POST /fair-play/{scope}/wins/{win}/decisions": (200, 403, 401),
    "GET /clubs/{id}/seasons": (200, 200, 401),
    "POST /clubs/{id}/seasons": (201, 201, 401),
    "GET /seasons/{id}": (200, 200, 401),
    "GET /seasons/{id}/standings": (200, 200, 401),
    "POST /seasons/{id}/end": (200, 403, 401),
    "POST /seasons/{id}/cancel": (200, 403, 401),
    "POST /seasons/{id}/next": (201, 403, 401),
    "GET /tournaments/{id}": (200, 200, 404),
    "PATCH /tournaments/{id}": (200, 403, 401),
    "POST /tournaments/{id}/join": (200, 200, 401),
    "POST /tournaments/{id}/leave": (200, 200, 401),
    "POST /tournaments/{id}/next": (201, 201, 401),
    "POST /tournaments/{id}/cancel": (200, 403, 401),
    "GET /tournaments/{id}/standings": (200, 200, 404),
    "PUT /tournaments/{id}/entrants/{player}": (200, 403, 401),
    "DELETE /tournaments/{id}/entrants/{player}": (200, 403, 401),
    "GET /tournaments/{id}/results.jsonl": (200, 200, 404),
    "GET /tournaments/{id}/results.csv": (200, 200, 404),
}


@pytest.mark.both_stacks
def test_every_route_as_owner_member_pending_removed_stranger_and_nobody(world):
    owners = [world.ids[kind] for kind in ("attempts", "tokens", "bots")]
    owners += [world.owner.race(world.finished_race)["attempt"], world.owner.player["token"]]
    owners += [world.club["code"], world.club["calendar_url"]]
    members = ["Office cup", world.scheduled["id"], world.member.id]
    players = (world.owner, world.member, world.pending, world.removed, world.stranger)
    found = {}
    for route in ROUTES:
        replies = [world.ask(route, headers=h) for h in (*(p.headers for p in players), {})]
        found[str(route)] = tuple(reply.status_code for reply in replies)
        for reply in replies:
            assert_described(route, reply)
        for private, outsiders in ((owners, replies[1:]), (members, replies[2:])):
            for reply in outsiders:
                assert not [text for text in private if text.encode() in reply.body], route
        assert ({} in operation(route)["security"]) == (replies[-1].status_code != 401), route
    assert found == {
        **{route: (own, *[other] * 4, none) for route, (own, other, none) in EXPECTED.items()},
        **{
            route: (*ins, 404, 404, 404, none) for route, (*ins, none) in EXPECTED_IN_A_CLUB.items()
        },
    }


def test_someone_elses_id_looks_like_no_id_at_all(world):
    for route in ROUTES:
        is_public = route.path.split("/")[1] in ("players", "puzzles", "races", "replays")
        if "id" in route.parameters and not is_public:
            for outsider in (world.stranger, world.banned):
                real, unreal = (
                    world.ask(route, headers=outsider.headers, **id) for id in ({}, {"id": "x"})
                )
                assert (real.status_code, real.body) == (404, unreal.body), route


def test_a_bad_token_is_never_taken_for_nobody(world):
    secret = world.owner.player["token"]
    for header in ("Bearer", "Bearer x", secret, f"Basic {secret}", "Bearer \xff\0"):
        for route in ROUTES:
            reply = world.ask(route, headers={"Authorization": header})
            # Whoever has lost their token must be able to get another.
            assert reply.status_code == (201 if str(route) == "POST /players" else 401), route
            assert_described(route, reply)


def test_no_write_takes_a_cookie_without_its_csrf_token(world):
    browser = Client(enforce_csrf_checks=True)
    browser.force_login(world.player)
    for route in ROUTES:
        if route.method != "GET" and str(route) != "POST /players":
            path = route.path.format_map(world.arguments(route))
            reply = browser.generic(route.method, PREFIX + path)
            assert reply.json()["error"]["code"] == "csrf_failed", route
