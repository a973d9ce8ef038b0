"""A final daily's results as files, a batch of rows to a chunk."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from games.models import Daily, League
from games.replies import par_line
from games.selectors import lines_of
from leaderboards.scoring import Metric
from leaderboards.selectors.boards import BoardReader
from leaderboards.standings import BoardKey
from protocol.downloads import inert_cell

_CSV_COLUMNS = ("rank", "name", "player_id", "elapsed_ms", "moves", "undos", "points", "replay")


def json_lines(daily: Daily, now: datetime) -> Iterator[str]:
    boards = [
        BoardReader(BoardKey(daily.game, daily.date.isoformat(), metric, league))
        for league in League
        for metric in Metric
    ]
    header = {
        "type": "daily",
        "game": daily.game,
        "date": daily.date.isoformat(),
        "seed": daily.deal.seed,
        "deal": daily.deal.board,
        "par": daily.deal.par,
        "par_line": par_line(daily.deal, now),
        "count": sum(board.count() for board in boards),
    }
    yield json.dumps(header) + "\n"
    for board in boards:
        place = {"type": "result", "league": board.key.league, "by": board.key.metric}
        for batch in board.batches():
            lines = lines_of([win.pk for _, win in batch])
            yield "".join(
                json.dumps({**place, **row, "line": lines[win.pk]}) + "\n" for row, win in batch
            )


def csv_rows(board: BoardReader, *, bom: bool) -> Iterator[str]:
    yield ("\ufeff" if bom else "") + _as_csv([_CSV_COLUMNS])
    for batch in board.batches():
        cells = (
            {**row, "name": inert_cell(row["player"]["name"]), "player_id": row["player"]["id"]}
            for row, _ in batch
        )
        yield _as_csv([row[column] for column in _CSV_COLUMNS] for row in cells)


def _as_csv(rows: Iterable[Iterable[Any]]) -> str:
    buffer = io.StringIO()
    csv.writer(buffer).writerows(rows)
    return buffer.getvalue()
