"""A season's table as a file for spreadsheets, read a batch of members at a time."""

from collections.abc import Iterator

from accounts.replies import player_json
from common.http.downloads import without_formulas
from leaderboards.open_data import as_csv, csv_heading
from tournaments.season_table import Row, Table

_BATCH = 200
_COLUMNS = ("rank", "name", "player_id", "points", "rounds_won", "rounds_played")
_COLUMNS_OF_A_ROUND = ("rank", "points", "counted")


def text(table: Table) -> Iterator[str]:
    numbers = [each.number for each in table.rounds]
    of_rounds = [f"round_{number}_{name}" for number in numbers for name in _COLUMNS_OF_A_ROUND]
    yield csv_heading([*_COLUMNS, *of_rounds], bom=True)
    for offset in range(0, table.count(), _BATCH):
        yield as_csv(_cells(row, numbers) for row in table.page(offset, _BATCH))


def _cells(row: Row, numbers: list[int]) -> Iterator[object]:
    player = player_json(row.player)
    yield from (row.rank, without_formulas(player["name"]), player["id"])
    yield from (row.points, row.wins, row.rounds_played)
    played = {each.number: (each.rank, each.points, int(each.is_counted)) for each in row.places}
    for number in numbers:
        yield from played.get(number, ("", "", ""))
