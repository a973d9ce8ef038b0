"""A start with another secret key, or with code that is older than the database."""

import sqlite3
import zipfile
from contextlib import closing
from io import StringIO
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.test import Client

from config.server.manage import manage as manage_here
from operations.services import startup
from tests.operations.host import Serving, complaint, new_install
from tests.support.people import Person
from tests.support.tools import free_port

OTHER_KEY = "k" * 50


def new_guest():
    browser = Client()
    browser.id = browser.generic("POST", "/api/v1/guests").json()["id"]
    return browser


def is_known(browser):
    return browser.get("/api/v1/me").json().get("id") == browser.id


def change_key(*options):
    call_command("change_key", *options, stdout=StringIO())


@pytest.mark.both_stacks
def test_another_key_is_refused_with_its_cause_and_nothing_is_lost(db, settings):
    own_key, guest = settings.SECRET_KEY, new_guest()
    startup.claim_database()
    settings.SECRET_KEY = OTHER_KEY
    with pytest.raises(SystemExit, match=r"SECRET_KEY is not set.*faceup manage change_key"):
        startup.require_own_database()
    settings.SECRET_KEY_FILE = None
    with pytest.raises(SystemExit, match="FACEUP_SECRET_KEY is not this site's"):
        startup.claim_database()
    for command in ("backup", "migrate", "staff"):
        with pytest.raises(SystemExit, match="change_key"):
            manage_here(["faceup manage", command])
    settings.SECRET_KEY = own_key
    startup.require_own_database()
    assert is_known(guest)


def test_with_no_key_on_record_the_sessions_tell_which_it_is(db, settings, clock):
    def accepts(key):
        settings.SECRET_KEY = key
        try:
            startup.require_own_database()
        except SystemExit:
            return False
        return True

    def visit_under(key):
        settings.SECRET_KEY = key
        clock.shift(1)
        new_guest()

    keys = ["a" * 50, "b" * 50, "c" * 50]
    assert all(map(accepts, keys))
    for key in (keys[0], keys[1], keys[0]):  # one start had the wrong one
        visit_under(key)
    assert [*map(accepts, keys)] == [True, False, False]
    visit_under(keys[2])  # it was changed on purpose
    assert [*map(accepts, keys)] == [True, False, True]


@pytest.mark.both_stacks
def test_changing_the_key_keeps_guests_unless_told_not_to(transactional_db, settings):
    guest, member = new_guest(), Person()
    member.register("Ann")
    startup.claim_database()
    settings.SECRET_KEY = OTHER_KEY
    for _ in range(2):
        change_key()
    startup.require_own_database()
    assert is_known(guest)
    assert member.refused("GET", "/me")["status"] == 401

    settings.SECRET_KEY = "j" * 50
    change_key()
    change_key("--sign-out-guests")
    startup.require_own_database()
    assert not is_known(guest)


@pytest.mark.parametrize("app", ["games", "puzzles"])
def test_a_database_from_a_later_version_is_refused(db, app):
    MigrationRecorder(connection).record_applied(app, "9999_later")
    for command in ("migrate", "change_key"):
        with pytest.raises(SystemExit, match=rf"later FaceUp, with migration {app}\.9999_later"):
            manage_here(["faceup manage", command])


@pytest.mark.slow
def test_the_first_start_after_an_upgrade_is_refused_too_before_it_migrates():
    install = new_install(REDIS_URL=f"redis://127.0.0.1:{free_port()}")
    release = Path(__file__).parents[1] / "upgrades/releases/0.2.0/sqlite.zip"
    with zipfile.ZipFile(release) as backup:
        database = Path(backup.extract("faceup.sqlite3", install["FACEUP_DATA_DIR"]))
        key = backup.read("secret-key").decode()
    # The key is what is tested, and not whether these recorded sessions have lapsed.
    with closing(sqlite3.connect(database)) as stored, stored:
        stored.execute("UPDATE django_session SET expire_date = '2999-01-01 00:00:00'")
        before = [*stored.iterdump()]
    serve = ("faceup", "serve", "--port", "0")
    assert "change_key" in complaint({**install, "REDIS_URL": ""}, *serve)
    assert "change_key" in complaint(install, "celery", "--quiet", "-A", "config", "worker")
    with closing(sqlite3.connect(database)) as stored:
        assert [*stored.iterdump()] == before
    with Serving({**install, "REDIS_URL": "", "FACEUP_SECRET_KEY": key}):
        pass
    with closing(sqlite3.connect(database)) as stored, stored:
        stored.execute("DELETE FROM django_session")
    assert "change_key" in complaint({**install, "REDIS_URL": ""}, *serve)
