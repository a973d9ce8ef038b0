"""An account is deleted on one web process, while another is at work for it."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.callers import Caller
from tests.support.tools import eventually


@pytest.mark.both_stacks
def test_a_player_is_deleted_twice_at_once_while_they_move_and_are_tallied(site, second_url):
    leaver, stayer = Caller(site.url), Caller(site.url)
    elsewhere = Caller(second_url)
    elsewhere.headers = leaver.headers
    daily, own = leaver.start(daily="today"), stayer.start(daily="today")
    line, practice = site.call("winning_line_of", daily["id"]), leaver.start(seed=1)
    stayer.move(own, *line)
    leaver.move(daily, *line)

    def keep_moving():
        for version in range(200):
            batch = {"version": version, "moves": ["draw"]}
            reply = elsewhere.send("POST", f"/attempts/{practice['id']}/moves", batch)
            if reply.status_code != 200:
                return reply.status_code
        return 200

    with ThreadPoolExecutor() as pool:
        moving = pool.submit(keep_moving)
        deletions = pool.map(lambda each: each.send("DELETE", "/me"), (leaver, elsewhere))
    statuses = sorted(reply.status_code for reply in deletions)
    assert statuses == [204, 401]
    assert moving.result() in (401, 404)
    assert site.call("logs_of", [leaver.id]) == {}

    def whole_board():
        board = stayer.get("/leaderboards/saratoga/today?league=bots&limit=100")
        return board["me"] and board["count"] == len(board["results"]) and board["results"]

    assert leaver.id not in [row["player"]["id"] for row in eventually(whole_board)]
