"""A tournament on a running site, whose worker makes its deals."""

import time
from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.callers import Caller
from tests.support.tools import eventually

pytestmark = pytest.mark.both_stacks


def dealt_in(entrant, tournament):
    path = f"/tournaments/{tournament['id']}/next"
    return eventually(lambda: (r := entrant.send("POST", path)).is_success and r.json(), 60)


def test_a_watcher_is_told_of_the_start_the_wins_and_the_end_but_sees_no_card(site, second_url):
    runner, watcher = Caller(site.url), Caller(site.url)
    start = datetime.now(UTC) + timedelta(seconds=2)
    cup = runner.new_tournament(deals=8, starts_at=start.isoformat())
    for entrant in (watcher, runner):
        entrant.tournament(cup, "join")
    frames, opened_at = [], time.monotonic()

    def until(is_wanted):
        return socket.until(lambda frame: frames.append(frame) or is_wanted(frame))

    with watcher.socket(f"/tournaments/{cup['id']}", second_url) as socket:
        until(lambda frame: frame["tournament"]["status"] == "running")
        boards = set()
        for _ in range(8):
            attempt = dealt_in(runner, cup)
            boards.add(str(attempt["board"]))
            runner.move(attempt, *site.call("winning_line_of", attempt["id"]))
        seen = until(lambda frame: frame["results"][0]["wins"] == 8)
        assert (len(boards), seen["me"]["rank"], seen["count"]) == (8, 2, 2)
        assert not any(game["replay"] for game in seen["results"][0]["games"])
        assert "tableau" not in str(frames)

        runner.tournament(cup, "cancel")
        over = until(lambda frame: frame["tournament"]["status"] == "cancelled")
        assert all(game["replay"] for game in over["results"][0]["games"])
        assert len(frames) <= 1 + time.monotonic() - opened_at
        socket.send("moves", version=0, moves=["draw"])
        assert socket.receive()["type"] == "error"


def test_a_member_who_is_put_out_is_cut_off_and_their_game_ends(site, second_url):
    owner, member = Caller(site.url), Caller(site.url)
    club = owner.ok("POST", "/clubs", {"name": "Bots", "approval": False})
    member.ok("POST", "/clubs/join", {"code": club["code"]})
    cup = owner.new_tournament(club=club["id"], deals=1)
    member.tournament(cup, "join")
    attempt = dealt_in(member, cup)
    with member.socket(f"/tournaments/{cup['id']}", second_url) as socket:
        assert socket.receive()["tournament"]["entry"]["attempt"] == attempt["id"]
        owner.send("DELETE", f"/clubs/{club['id']}/members/{member.id}")
        assert socket.until(lambda frame: frame["type"] == "error")["error"]["code"] == "not_found"
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.receive()
    assert member.bad_move(attempt, "draw")["code"] == "attempt_over"
    assert owner.standings(cup)["results"][0]["games"][0]["status"] == "expired"
