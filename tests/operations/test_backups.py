import json
import os
import stat
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import httpx
import pytest

from tests.operations.host import Serving, complaint, inside, manage, new_install, run
from tests.operations.servers import later_postgresql_programs
from tests.support import stack
from tests.support.callers import Caller
from tests.support.tools import require, script

pytestmark = pytest.mark.slow

# What needs PostgreSQL takes many processes, and is left to the second tier.
ON_POSTGRESQL = [pytest.mark.real_stack, pytest.mark.slow]
SQLITE_AND_POSTGRESQL = ["sqlite", pytest.param("postgresql", marks=ON_POSTGRESQL)]
RESTORE = ("faceup", "manage", "restore")
BACKUP = ("faceup", "manage", "backup")


@cache
def backed_up(database):
    install, file = new_install(database), stack.scratch_folder() / "site.zip"
    held, rows = inside(install, "[furnish(), every_row()]")
    manage(install, "backup", file)
    return SimpleNamespace(install=install, file=file, rows=rows, **held)


def altered(file, folder, name, change):
    copy = folder / "altered.zip"
    with zipfile.ZipFile(file) as source, zipfile.ZipFile(copy, "w") as target:
        for each in source.namelist():
            target.writestr(each, change(source.read(each)) if each == name else source.read(each))
    return copy


def test_the_sample_has_rows_in_every_table_and_its_backup_is_private():
    backup = backed_up("sqlite")
    empty = {table for table, rows in backup.rows.items() if not rows}
    assert empty == {"auth.Group", "auth.Group_permissions"}
    assert stat.S_IMODE(backup.file.stat().st_mode) == 0o600
    assert list(backup.file.parent.iterdir()) == [backup.file]


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("sqlite", "sqlite"),
        pytest.param("postgresql", "postgresql", marks=ON_POSTGRESQL),
        pytest.param("sqlite", "postgresql", marks=ON_POSTGRESQL),
    ],
)
def test_a_restored_site_has_every_row_and_players_carry_on(source, target):
    backup, install = backed_up(source), new_install(target)
    if target == "postgresql":
        manage(install, "migrate")  # as Compose will have done
    assert "Players: 4." in manage(install, "restore", backup.file)
    assert inside(install, "every_row()") == backup.rows

    with Serving(install) as server:
        me = httpx.get(f"{server.url}/api/v1/me", cookies={"faceup_session": backup.cookie})
        assert me.json()["id"] == backup.guest
        # Each of these takes a new number from a sequence.
        player = Caller(server.url)
        assert player.start(seed="new")["seed"] == "new"
        assert player.new_race()["status"] == "waiting"
        player.headers = {"Authorization": f"Bearer {backup.token}"}
        assert player.move(backup.attempt, "undo")["version"] == 2
        assert player.get("/leaderboards/saratoga/all?league=bots")["me"]["rank"] == 1


@pytest.mark.parametrize("database", SQLITE_AND_POSTGRESQL)
def test_a_backup_piped_out_during_play_is_one_moment(database):
    install, copy = new_install(database), new_install(database)
    with Serving(install) as server, ThreadPoolExecutor(1) as pool:
        bot = Caller(server.url)
        attempt = bot.move(bot.start(seed="1"), "draw", "undo")
        backup = pool.submit(manage, install, "backup", "-", text=False)
        while not backup.done() and attempt["version"] < 19_000:
            attempt = bot.move(attempt, "draw", "undo")
    manage(copy, "restore", "-", input=backup.result(), text=False)
    version, logged = inside(copy, f"version_and_log({attempt['id']!r})")
    assert 2 < version == logged <= attempt["version"]


@pytest.mark.parametrize("target", SQLITE_AND_POSTGRESQL)
def test_a_backup_from_an_earlier_version_is_migrated(target, tmp_path):
    older, install = new_install(), new_install(target)
    manage(older, "migrate", "games")
    manage(older, "backup", tmp_path / "older.zip")
    manage(install, "restore", tmp_path / "older.zip")
    assert run(install, "faceup", "manage", "migrate", "--check").returncode == 0


@pytest.mark.parametrize("database", SQLITE_AND_POSTGRESQL)
def test_a_site_with_players_is_never_overwritten(database):
    backup = backed_up(database)
    assert "has players" in complaint(backup.install, *RESTORE, backed_up("sqlite").file)
    assert inside(backup.install, "every_row()") == backup.rows


@pytest.mark.real_stack
def test_a_backup_that_cannot_be_used_is_explained_and_changes_nothing(tmp_path):
    good, install = backed_up("sqlite").file, new_install()

    def from_the_future(manifest):
        return json.dumps({**json.loads(manifest), "migrations": [["games", "9999_later"]]})

    def refusal(file):
        return complaint(install, *RESTORE, file)

    assert "No such file" in refusal(tmp_path / "absent.zip")
    key = Path(install["FACEUP_DATA_DIR"], "secret-key").read_text()
    (tmp_path / "cut.zip").write_bytes(good.read_bytes()[:-100])
    assert "not a whole FaceUp backup" in refusal(tmp_path / "cut.zip")
    assert "games.9999_later" in refusal(altered(good, tmp_path, "manifest.json", from_the_future))
    assert "Set DATABASE_URL" in refusal(backed_up("postgresql").file)
    assert Path(install["FACEUP_DATA_DIR"], "secret-key").read_text() == key


def test_a_key_from_the_environment_must_be_the_backups_unless_waived():
    backup, install = backed_up("sqlite"), new_install(FACEUP_SECRET_KEY="k" * 50)
    assert "--keep-own-key" in complaint(install, *RESTORE, backup.file)
    assert "Players: 4." in manage(install, "restore", "--keep-own-key", backup.file)
    with Serving(install) as server:
        me = httpx.get(f"{server.url}/api/v1/me", cookies={"faceup_session": backup.cookie})
        assert me.json()["id"] == backup.guest


@pytest.mark.real_stack
def test_what_a_later_pg_dump_makes_can_be_restored(tmp_path):
    programs = require(later_postgresql_programs(), "pg_dump 17 or later")
    backup, file = backed_up("postgresql"), tmp_path / "later.zip"
    manage({**backup.install, "PATH": programs}, "backup", file)
    install = {**new_install("postgresql"), "PATH": ""}
    manage(install, "restore", file)
    assert inside(install, "every_row()") == backup.rows

    # As FaceUp 0.1 made it.
    command = [f"{programs}/pg_dump", "--format=custom", backup.install["DATABASE_URL"]]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    older = altered(file, tmp_path, "faceup.pgdump", lambda _: archive)
    install = new_install("postgresql")
    assert "no older than the pg_dump" in complaint({**install, "PATH": ""}, *RESTORE, older)
    manage({**install, "PATH": programs}, "restore", older)
    assert inside(install, "every_row()") == backup.rows


@pytest.mark.real_stack
def test_a_restore_that_fails_half_way_changes_nothing(tmp_path):
    install = new_install("postgresql")
    manage(install, "migrate")
    file = backed_up("postgresql").file
    broken = altered(file, tmp_path, "faceup.pgdump", lambda sql: sql + b"SELECT 1 / 0;")
    assert "division by zero" in complaint(install, *RESTORE, broken)
    assert inside(install, "Player.objects.count()") == 0


@pytest.mark.real_stack
def test_a_backup_that_cannot_be_made_is_explained(tmp_path):
    backup, file = backed_up("postgresql"), tmp_path / "new.zip"
    assert "exists already" in complaint(backup.install, *BACKUP, backup.file)
    assert "Cannot write" in complaint(backup.install, *BACKUP, tmp_path / "absent/new.zip")
    assert "pg_dump is not on" in complaint({**backup.install, "PATH": ""}, *BACKUP, file)
    assert "holds no FaceUp site" in complaint(new_install(), *BACKUP, file)
    assert list(tmp_path.iterdir()) == []


def test_a_backup_is_not_written_to_a_terminal():
    near, far = os.openpty()
    with os.fdopen(near), os.fdopen(far, "w") as terminal:
        done = subprocess.run(
            [script("faceup"), "manage", "backup", "-"],
            env=new_install(),
            stdout=terminal,
            stderr=subprocess.PIPE,
            timeout=60,
        )
    assert (done.returncode, b"add -T" in done.stderr) == (1, True)
