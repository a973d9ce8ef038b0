"""A final daily's results as files, read a batch of rows at a time."""

import csv
import io
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Literal, TypedDict

from common import clock
from common.http.downloads import without_formulas
from faceup_engine.board import BoardJson
from games.models import Daily, League
from games.replies import deal_json, par_line
from games.selectors import lines_of
from leaderboards.replies import LeaderboardRowJson, row_json
from leaderboards.scoring import Metric
from leaderboards.selectors.ranks import LeaderboardReader
from leaderboards.standings import LeaderboardKey

_CSV_COLUMNS = ("rank", "name", "player_id", "elapsed_ms", "moves", "undos", "points", "replay")


class DailyRecordJson(TypedDict):
    type: Literal["daily"]
    game: str
    date: clock.IsoDate
    seed: str | None
    deal: BoardJson
    par: int | None
    par_line: list[str] | None
    count: int


class ResultRecordJson(LeaderboardRowJson):
    type: Literal["result"]
    league: str
    by: str
    line: list[str]


RecordJson = DailyRecordJson | ResultRecordJson


def json_records(daily: Daily, now: datetime) -> Iterator[RecordJson]:
    day = clock.iso_date(daily.date)
    leaderboards = [
        LeaderboardReader(LeaderboardKey(daily.game, day, metric, league))
        for league in League
        for metric in Metric
    ]
    yield {
        "type": "daily",
        "game": daily.game,
        "date": day,
        "seed": daily.deal.seed,
        "deal": deal_json(daily.deal, now, in_play=False),
        "par": daily.deal.par,
        "par_line": par_line(daily.deal, now),
        "count": sum(leaderboard.count() for leaderboard in leaderboards),
    }
    for leaderboard in leaderboards:
        yield from _result_records(leaderboard)


def _result_records(leaderboard: LeaderboardReader) -> Iterator[ResultRecordJson]:
    for batch in leaderboard.batches():
        # On a day's leaderboard every entry has a win, whose id is its attempt's.
        by_attempt = {ranked.win.id: ranked for ranked in batch if ranked.win}
        lines = lines_of([*by_attempt])
        for attempt_id, ranked in by_attempt.items():
            yield {
                "type": "result",
                "league": leaderboard.key.league,
                "by": leaderboard.key.metric,
                **row_json(leaderboard, ranked),
                "line": lines[attempt_id],
            }


def csv_text(leaderboard: LeaderboardReader, *, bom: bool) -> Iterator[str]:
    yield csv_heading(_CSV_COLUMNS, bom=bom)
    for batch in leaderboard.batches():
        yield as_csv(_cells(row_json(leaderboard, ranked)) for ranked in batch)


def _cells(row: LeaderboardRowJson) -> list[object]:
    player = row["player"]
    cells = {**row, "name": without_formulas(player["name"]), "player_id": player["id"]}
    return [cells[column] for column in _CSV_COLUMNS]


def csv_heading(columns: Iterable[str], *, bom: bool) -> str:
    return ("\ufeff" if bom else "") + as_csv([columns])


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue()
