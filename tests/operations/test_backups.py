import json
import os
import stat
import subprocess
import zipfile
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.operations.host import complaint, inside, manage, migrated_install, new_install
from tests.operations.servers import later_postgresql_programs
from tests.support import stack
from tests.support.tools import require, script

pytestmark = pytest.mark.slow

ON_POSTGRESQL = pytest.mark.real_stack
SQLITE_AND_POSTGRESQL = ["sqlite", pytest.param("postgresql", marks=ON_POSTGRESQL)]
RESTORE = ("faceup", "manage", "restore")
BACKUP = ("faceup", "manage", "backup")


@cache
def backed_up(database):
    install, file = migrated_install(database), stack.scratch_folder() / "site.zip"
    held, rows, _ = inside(install, "[furnish(), every_row(), output_of('backup', to)]", to=file)
    return SimpleNamespace(install=install, file=file, rows=rows, **held)


def rows_restored(install, file):
    return inside(install, "[output_of('restore', file), every_row()]", file=file)[1]


def altered(file, name, change):
    copy = stack.scratch_folder() / "altered.zip"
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
    backup = backed_up(source)
    # Compose will have migrated PostgreSQL already.
    install = migrated_install(target) if target == "postgresql" else new_install(target)
    assert "Players: 4." in manage(install, "restore", backup.file)
    held = {"cookie": backup.cookie, "token": backup.token, "attempt": backup.attempt}
    steps = "every_row(), chat_is_restored(), player_with_cookie(cookie), carry_on(token, attempt)"
    rows, has_chat, guest, played = inside(install, f"[{steps}]", **held)
    assert has_chat
    assert rows == backup.rows
    assert guest == backup.guest
    assert played == {"seed": "new", "race": "waiting", "version": 2, "rank": 1}


@pytest.mark.parametrize("database", SQLITE_AND_POSTGRESQL)
def test_a_backup_piped_out_during_play_is_one_moment(database, tmp_path):
    file, copy = tmp_path / "piped.zip", new_install(database)
    attempt = inside(migrated_install(database), "play_during_a_piped_backup(file)", file=file)
    manage(copy, "restore", "-", input=file.read_bytes(), text=False)
    version, logged = inside(copy, f"version_and_log({attempt['id']!r})")
    assert 2 < version == logged <= attempt["version"]


@pytest.mark.parametrize("target", SQLITE_AND_POSTGRESQL)
def test_a_backup_from_an_earlier_version_is_migrated(target, tmp_path):
    older, install = new_install(), new_install(target)
    file = tmp_path / "older.zip"
    inside(older, "[output_of('migrate', 'games'), output_of('backup', file)]", file=file)
    # With --check, the process fails if any migration is missing.
    inside(install, "[output_of('restore', file), output_of('migrate', '--check')]", file=file)


@pytest.mark.parametrize("database", SQLITE_AND_POSTGRESQL)
def test_a_site_with_players_is_never_overwritten(database):
    backup = backed_up(database)
    file = backed_up("sqlite").file
    refusal, rows = inside(backup.install, "[refusal_of('restore', file), every_row()]", file=file)
    assert "has players" in refusal
    assert rows == backup.rows


@pytest.mark.real_stack
def test_a_backup_that_cannot_be_used_is_explained_and_changes_nothing(tmp_path):
    good, install = backed_up("sqlite").file, new_install()

    def from_the_future(manifest):
        return json.dumps({**json.loads(manifest), "migrations": [["games", "9999_later"]]})

    assert "No such file" in complaint(install, *RESTORE, tmp_path / "absent.zip")
    key = Path(install["FACEUP_DATA_DIR"], "secret-key").read_text()
    (tmp_path / "cut.zip").write_bytes(good.read_bytes()[:-100])
    files = [
        tmp_path / "cut.zip",
        altered(good, "manifest.json", from_the_future),
        backed_up("postgresql").file,
    ]
    cut, later, other = inside(install, "[refusal_of('restore', f) for f in files]", files=files)
    assert "not a whole FaceUp backup" in cut
    assert "games.9999_later" in later
    assert "Set DATABASE_URL" in other
    assert Path(install["FACEUP_DATA_DIR"], "secret-key").read_text() == key


def test_a_key_from_the_environment_must_be_the_backups_unless_waived():
    backup, install = backed_up("sqlite"), new_install(FACEUP_SECRET_KEY="k" * 50)
    steps = "[refusal_of('restore', file), output_of('restore', '--keep-own-key', file)]"
    refusal, output = inside(install, steps, file=backup.file)
    assert "--keep-own-key" in refusal
    assert "Players: 4." in output
    steps = "[player_with_cookie(cookie), chat_is_restored()]"
    assert inside(install, steps, cookie=backup.cookie) == [backup.guest, True]


@pytest.mark.real_stack
def test_what_a_later_pg_dump_makes_can_be_restored(tmp_path):
    programs = require(later_postgresql_programs(), "pg_dump 17 or later")
    backup, file = backed_up("postgresql"), tmp_path / "later.zip"
    manage({**backup.install, "PATH": programs}, "backup", file)
    assert rows_restored(new_install("postgresql"), file) == backup.rows

    # As FaceUp 0.1 made it.
    command = [f"{programs}/pg_dump", "--format=custom", backup.install["DATABASE_URL"]]
    archive = subprocess.run(command, capture_output=True, check=True).stdout
    older = altered(file, "faceup.pgdump", lambda _: archive)
    install = new_install("postgresql")
    assert "no older than the pg_dump" in complaint({**install, "PATH": ""}, *RESTORE, older)
    assert rows_restored({**install, "PATH": programs}, older) == backup.rows


@pytest.mark.real_stack
def test_a_restore_that_fails_half_way_changes_nothing_and_runs_no_program(tmp_path):
    touch = f"touch {tmp_path}/ran"
    refusals = {
        "SELECT 1 / 0;": "division by zero",
        rf"\! {touch}": "restricted",
        rf"SELECT 1; \unrestrict faceup \! {touch}": "restricted",
        rf"SELECT 1; \unrestrict `{touch}`": "restricted",
    }
    good = backed_up("postgresql").file
    files = [
        altered(good, "faceup.pgdump", lambda sql, end=end: sql + end.encode()) for end in refusals
    ]
    steps = "[[refusal_of('restore', file) for file in files], Player.objects.count()]"
    said, players = inside(migrated_install("postgresql"), steps, files=files)
    for expected, refusal in zip(refusals.values(), said, strict=True):
        assert expected in refusal
    assert (players, list(tmp_path.iterdir())) == (0, [])


@pytest.mark.real_stack
def test_a_psql_with_no_restricted_mode_is_explained(tmp_path):
    psql = tmp_path / "psql"
    psql.write_text("#!/bin/sh\nprintf %s 'error: invalid command \\restrict' >&2\nexit 3\n")
    psql.chmod(0o700)
    install = {**new_install("postgresql"), "PATH": str(tmp_path)}
    assert "psql is too old" in complaint(install, *RESTORE, backed_up("postgresql").file)


@pytest.mark.real_stack
def test_a_backup_that_cannot_be_made_is_explained(tmp_path):
    backup, file = backed_up("postgresql"), tmp_path / "new.zip"
    files = [backup.file, tmp_path / "absent/new.zip"]
    taken, absent = inside(backup.install, "[refusal_of('backup', f) for f in files]", files=files)
    assert "exists already" in taken
    assert "Cannot write" in absent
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
