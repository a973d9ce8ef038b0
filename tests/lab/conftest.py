import json
from types import SimpleNamespace

import pytest

from faceup_lab.cli import main


@pytest.fixture
def evaluate(tmp_path, monkeypatch, capfd):
    """Runs `faceup eval` in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, game="saratoga", seeds="1-3"):
        main(["eval", "--game", game, "--seeds", seeds, "--jsonl", "games.jsonl", *arguments])
        out, err = capfd.readouterr()
        records = [*map(json.loads, (tmp_path / "games.jsonl").read_text().splitlines())]
        main(["verify", "games.jsonl"])
        assert f"Verified {len(records) - 2} game" in capfd.readouterr().out
        return SimpleNamespace(out=out, err=err, records=records, games=records[1:-1])

    return run
