import os
import re
import runpy
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core import checks
from django.test import override_settings

from config import environment
from tests.operations.host import (
    HSTS_ADVICE,
    Serving,
    complaint,
    deployment_warnings,
    new_install,
    run,
)
from tests.support import stack
from tests.support.site import assert_no_errors
from tests.support.tools import ROOT, free_port

SERVE = ("faceup", "serve", "--port", "0")
BEHIND_TLS = {"FACEUP_SITE_URL": "https://cards.example.org"}


@pytest.fixture
def read(monkeypatch, tmp_path):
    """The settings that an environment gives."""

    def settings_from(**given):
        monkeypatch.setattr(os, "environ", {"FACEUP_DATA_DIR": str(tmp_path), **given})
        try:
            return runpy.run_path(str(ROOT / "config/settings.py"))
        finally:
            monkeypatch.undo()

    return settings_from


def test_a_featured_game_must_be_on_offer(read):
    with pytest.raises(SystemExit, match="FEATURED_GAMES takes one or more of freecell, not 'sara"):
        read(FACEUP_GAMES="freecell", FACEUP_FEATURED_GAMES="saratoga")


def test_each_setting_is_read_and_has_one_row_in_the_docs():
    rows = [
        (page.name, name)
        for page in (ROOT / "docs").rglob("*.md")
        for name in re.findall(r"^\| `(FACEUP_\w+|\w+_URL)` \|", page.read_text(), re.M)
        if name in environment.NAMES or page.name == "running.md"
    ]
    assert rows == [("running.md", name) for name in environment.NAMES]
    source = "".join(path.read_text() for path in (ROOT / "config").glob("*.py"))
    assert [
        name for name in environment.NAMES if f'("{name}"' not in re.sub(r"\s", "", source)
    ] == []


@pytest.mark.parametrize(
    "file",
    [".env.example", "Caddyfile", "Dockerfile", "docker-compose.yml", "docs/hosts/hosting.md"],
)
def test_hosting_files_name_only_real_settings(file):
    named = set(re.findall(r"FACEUP_[A-Z_]+", (ROOT / file).read_text()))
    assert named
    assert named <= set(environment.NAMES)


def test_the_defaults_are_private_and_blank_means_unset(read):
    blank = {name: " " for name in environment.NAMES if name != "FACEUP_DATA_DIR"}
    for settings in (read(), read(**blank)):
        assert settings["ALLOWED_HOSTS"] == ["localhost", "127.0.0.1", "[::1]"]
        assert (settings["DEBUG"], settings["RATE_LIMITS"]) == (False, True)
        assert (settings["TRUSTED_PROXIES"], settings["METRICS_TOKEN"]) == ([], "")


def test_games_are_listed_in_any_case(read):
    assert read(FACEUP_GAMES="FreeCell, saratoga")["OFFERED_GAMES"] == ["freecell", "saratoga"]


def test_the_days_zone_is_read_as_people_type_it(read):
    meant = {
        " ": "UTC",
        "utc": "UTC",
        "america/los angeles": "America/Los_Angeles",
        "'Europe/Berlin'\r": "Europe/Berlin",
        "São Paulo": "America/Sao_Paulo",
        "Port-au-Prince": "America/Port-au-Prince",
        "GMT+2": "Etc/GMT-2",
        "UTC \N{MINUS SIGN}08:00": "Etc/GMT+8",
        "+10": "Etc/GMT-10",
        "Etc/GMT+2": "Etc/GMT+2",
    }
    assert {typed: read(FACEUP_DAY_ZONE=typed)["DAY_ZONE"].key for typed in meant} == meant


def test_chat_servers_are_listed_in_any_case(read):
    named = read(FACEUP_CHAT_HOSTS="Chat.example.org:443, example.org:8065")["CHAT_HOSTS"]
    assert (named, read()["CHAT_HOSTS"]) == (["chat.example.org", "example.org:8065"], [])


def test_the_sites_address_sets_its_host_and_its_cookies(read):
    secure = read(**BEHIND_TLS, FACEUP_ALLOWED_HOSTS="a.example, .b.example")
    assert secure["ALLOWED_HOSTS"] == ["a.example", ".b.example", "cards.example.org"]
    assert secure["SESSION_COOKIE_SECURE"] is True
    plain = read(FACEUP_SITE_URL="http://[fd00::20]:8000")
    assert (plain["ALLOWED_HOSTS"], plain["SESSION_COOKIE_SECURE"]) == (["[fd00::20]"], False)


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("FACEUP_RATE_LIMIT", "off", "Did you mean FACEUP_RATE_LIMITS?"),
        ("faceup_debug", "on", "Did you mean FACEUP_DEBUG?"),
        ("FACEUP_XYZZY", "1", "See docs/hosts/running.md"),
        ("DATABASE_URL", "sqlite:///site.db", "must look like postgresql://"),
        ("DATABASE_URL", "postgresql://ann:hunter2@db", "must look like postgresql://"),
        ("DATABASE_URL", "postgresql://ann:hunter2@db:port/faceup", "must look like"),
        ("REDIS_URL", "redis://:hunter2@cache:port/0", "must look like redis://"),
        ("REDIS_URL", "redis://cache/first", "must look like redis://"),
        ("REDIS_URL", "redis://:hunter2#1@cache", "percent-encoded"),
        ("REDIS_URL", "redis://:hunter2@cache?sockettimeout=1", "no option 'sockettimeout'"),
        ("REDIS_URL", "redis://:hunter2@cache?socket_timeout=soon", "bad socket_timeout"),
        ("REDIS_URL", "redis://cache?ssl_cert_reqs=required", "must start with rediss://"),
        ("REDIS_URL", "rediss://cache?ssl_cert_reqs=yes", "required, optional or none"),
        ("REDIS_URL", "rediss://cache?ssl_ca_certs=absent.pem", "absent.pem, which does not"),
        ("FACEUP_DIRECT_DATABASE_URL", "ann:hunter2@db/faceup", "must look like postgresql://"),
        ("FACEUP_SECRET_KEY", "hunter2", "at least 50 characters"),
        ("FACEUP_METRICS_TOKEN", "hunter2", "at least 16 characters"),
        ("FACEUP_SITE_URL", "cards.example.org", "must look like https://"),
        ("FACEUP_SITE_URL", "https://cards.example.org/", "final slash"),
        ("FACEUP_SITE_URL", "https://example.org/cards", "no path"),
        ("FACEUP_SITE_URL", "https://example.org:port", "must look like https://"),
        ("FACEUP_ALLOWED_HOSTS", "https://example.org", "no scheme or port"),
        ("FACEUP_ALLOWED_HOSTS", "example.org:8000", "no scheme or port"),
        ("FACEUP_GAMES", "Saratoga, chess", "not 'chess'"),
        ("FACEUP_GAMES", ",", "one or more of bakers-dozen, saratoga"),
        ("FACEUP_DAY_ZONE", "Europe/Berln", "Did you mean Europe/Berlin?"),
        ("FACEUP_DAY_ZONE", "Australia/Auckland", "Did you mean Pacific/Auckland?"),
        ("FACEUP_DAY_ZONE", "Eastern", "Canada/Eastern or US/Eastern"),
        ("FACEUP_DAY_ZONE", "PST", "such as Europe/Berlin"),
        ("FACEUP_DAY_ZONE", "UTC+5:30", "not 'UTC+5:30'"),
        ("FACEUP_DAY_ZONE", "UTC+15", "must name one time zone"),
        ("FACEUP_CHAT_HOSTS", "https://example.org/hooks/hunter2", "takes host names"),
        ("FACEUP_HTTPS", "yes please", "on or off"),
        ("FACEUP_TRUSTED_PROXIES", "*", "addresses or networks"),
        ("FACEUP_TRUSTED_PROXIES", "10.0.0.1/8", "host bits set"),
        ("FACEUP_PAR_SECONDS", "-1", "number of seconds"),
        ("FACEUP_PAR_SECONDS", "nan", "number of seconds"),
        ("FACEUP_HUMAN_MIN_SECONDS", "inf", "number of seconds"),
        ("FACEUP_LOG_LEVEL", "loud", "info or warning or error"),
        ("FACEUP_LOG_FORMAT", "xml", "json or text"),
    ],
)
def test_a_wrong_setting_is_named_and_no_secret_is_repeated(read, name, value, said):
    with pytest.raises(SystemExit) as refusal:
        read(**{name: value})
    message = str(refusal.value)
    assert (name in message, said in message, "hunter2" in message) == (True, True, False)


def test_cookies_are_named_for_the_install_even_if_it_shares_its_key(read, tmp_path):
    def names(**given):
        settings = read(FACEUP_SECRET_KEY="k" * 50, **given)
        return {settings["SESSION_COOKIE_NAME"], settings["MESSAGE_COOKIE_NAME"]}

    databases = [{"DATABASE_URL": f"postgresql://db/{name}"} for name in ("one", "two")]
    installs = [{}, {"FACEUP_DATA_DIR": str(tmp_path / "copy")}, *databases]
    assert len(set().union(*(names(**each) for each in installs))) == 8
    assert names() == names()


def test_processes_that_start_together_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        for number in range(20):
            [key] = set(pool.map(environment.stored_key, [tmp_path / str(number)] * 8))
            assert len(key) >= 50


def test_an_emptied_key_file_is_not_replaced_in_silence(read, tmp_path):
    (tmp_path / "secret-key").touch()
    with pytest.raises(SystemExit, match="secret-key is empty"):
        read()


@pytest.mark.parametrize(
    ("change", "warning"),
    [
        ({"SECURE_HSTS_SECONDS": 0}, "security.W004"),
        ({"SECURE_SSL_REDIRECT": False}, "security.W008"),
        ({"HTTPS": False}, "faceup.W003"),
        ({"ALLOWED_HOSTS": ["*"]}, "faceup.W004"),
        ({"RATE_LIMITS": False}, "faceup.W005"),
        ({"FAIR_PLAY": False}, "faceup.W006"),
    ],
)
def test_the_deployment_check_notices(change, warning):
    def warnings():
        found = checks.run_checks(tags=[checks.Tags.security], include_deployment_checks=True)
        return [each.id for each in found]

    https = {"HTTPS": True, "SECURE_SSL_REDIRECT": True, "SECURE_HSTS_SECONDS": 60}
    with override_settings(**https, RATE_LIMITS=True, FAIR_PLAY=True):
        assert warning not in warnings()
        with override_settings(**change):
            assert warning in warnings()


def test_the_deployment_check_only_advises_wider_hsts_behind_tls():
    install = new_install(**BEHIND_TLS, FACEUP_RATE_LIMITS="", FACEUP_FAIR_PLAY="")
    assert deployment_warnings(install) == HSTS_ADVICE


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "settings", "said"),
    [
        ("faceup manage migrate", {"FACEUP_DEBUG": "2"}, "FACEUP_DEBUG must be"),
        ("celery -A config worker", {"FACEUP_DEBUG": "2"}, "FACEUP_DEBUG must be"),
        ("celery -A config beat", {"FACEUP_DEBUG": "2"}, "FACEUP_DEBUG must be"),
        ("celery -A config worker", {}, "needs REDIS_URL"),
        ("faceup serve --port 0 --web-only", {}, "needs REDIS_URL"),
        ("faceup serve --port 0 --no-migrate", {}, "faceup manage migrate"),
        ("faceup serve --port 0", BEHIND_TLS, "needs FACEUP_TRUSTED_PROXIES"),
        ("faceup serve --port 70000", {}, "cannot listen"),
        ("faceup manage staff Ann", {}, "holds no FaceUp site"),
    ],
)
def test_every_way_to_start_stops_with_one_line(command, settings, said):
    assert said in complaint(new_install(**settings), *command.split())


@pytest.mark.slow
@pytest.mark.real_stack
def test_a_database_that_cannot_be_opened_is_explained():
    closed = new_install(DATABASE_URL=f"postgresql://ann:hunter2@127.0.0.1:{free_port()}/faceup")
    message = complaint(closed, *SERVE)
    assert ("refused" in message, "hunter2" in message) == (True, False)
    absent = new_install("postgresql")
    absent["DATABASE_URL"] += "_typo"
    assert "does not exist" in run(absent, "faceup", "manage", "migrate").stderr.splitlines()[-1]
    folder = stack.scratch_folder()
    (folder / "faceup.sqlite3").write_text("These are not the pages of a database.")
    assert "not a database" in complaint(new_install(), *SERVE, "--data-dir", folder)


@pytest.mark.slow
@pytest.mark.real_stack
def test_servers_that_start_together_migrate_once():
    install = new_install("postgresql")
    first, second = Serving(install), Serving(install)
    with first, second:
        assert_no_errors(first.output + second.output)
