import pytest

from accounts.models import Player
from leaderboards.models import Entry
from leaderboards.selectors import overview
from leaderboards.selectors.ranks import LeaderboardReader
from leaderboards.standings import LeaderboardKey
from tests.conftest import NOON
from tests.support.scenes import fill_leaderboard, known_daily

pytestmark = pytest.mark.both_stacks

DAY, SIZE = NOON.date().isoformat(), 700


def test_any_page_and_any_rank_are_those_of_the_whole_list(clock, db):
    known_daily("saratoga", NOON.date())
    fill_leaderboard("saratoga", SIZE, to_the_ms=10_000)
    listed = [
        *Entry.objects.order_by("score", "achieved_at", "player").values_list("player", "score")
    ]
    scores = [score for _, score in listed]
    expected = [(scores.index(score) + 1, player) for player, score in listed]
    assert len(set(scores)) < SIZE / 5

    board = LeaderboardReader(LeaderboardKey("saratoga", DAY, "time", "humans"))
    for offset in (*range(0, SIZE, 37), SIZE - 1, SIZE, 10**9):
        rows = [(row.rank, row.player.id) for row in board.page(offset, 50)]
        assert rows == expected[offset : offset + 50], offset
    assert [(row.rank, row.player.id) for batch in board.batches() for row in batch] == expected
    for rank, player_id in expected[::53]:
        player = Player.objects.get(pk=player_id)
        assert board.entry_of(player).rank == rank
        head = overview.head_of(board.key, 5, player_id)
        shown = [*dict.fromkeys([*expected[:5], (rank, player_id)])]
        assert [(row.rank, row.player_id, row.among) for row in head] == [(*e, SIZE) for e in shown]
