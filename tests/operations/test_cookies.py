"""Two installs on one host share a browser's cookie jar, whatever their ports."""

import re

import httpx
import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.test import Client

from accounts.cookies import session_key
from tests.operations.host import Serving, stocked_install

RELEASED, NEIGHBOURS = "faceup_session", "faceup_session_0123abcd"
FOREIGN_KEY = "n" * 32


@pytest.fixture
def browser(bot):
    client = Client(enforce_csrf_checks=True)
    client.get("/")
    return client


def become_guest(browser):
    token = {"X-CSRFToken": browser.cookies["faceup_csrf"].value}
    return browser.generic("POST", "/api/v1/guests", headers=token)


def rename_cookie(browser, name):
    key = browser.cookies[name] = browser.cookies.pop(settings.SESSION_COOKIE_NAME).value
    return key


@pytest.mark.parametrize("name", [RELEASED, "faceup_session_before0move"])
def test_a_cookie_issued_under_another_name_is_taken_over_and_left_in_place(browser, name):
    guest = become_guest(browser).json()["id"]
    key = rename_cookie(browser, name)
    browser.cookies[NEIGHBOURS] = FOREIGN_KEY
    reply = browser.get("/api/v1/me")
    assert reply.json()["id"] == guest
    [issued] = reply.cookies.values()
    assert (issued.key, issued.value) == (settings.SESSION_COOKIE_NAME, key)
    assert (issued["httponly"], issued["max-age"]) == (True, settings.SESSION_COOKIE_AGE)
    browser.cookies[name] = FOREIGN_KEY  # as a neighbour that has not upgraded would
    again = browser.get("/api/v1/me")
    assert (again.json()["id"], list(again.cookies)) == (guest, [])


@pytest.mark.parametrize("name", [RELEASED, NEIGHBOURS])
def test_signing_in_and_out_changes_nothing_that_a_neighbour_relies_on(browser, name):
    browser.cookies[name] = FOREIGN_KEY
    secret = browser.cookies["faceup_csrf"].value
    assert browser.get("/api/v1/me").status_code == 401
    guest = become_guest(browser)
    assert guest.status_code == 201
    form = {"csrfmiddlewaretoken": secret, "warning": f"{guest.json()['id']} 0"}
    assert browser.post("/account/sign-out", form).status_code == 302
    assert browser.get("/api/v1/me").status_code == 401
    kept = {each.key: each.value for each in browser.cookies.values() if each.value}
    assert (kept[name], kept["faceup_csrf"]) == (FOREIGN_KEY, secret)
    assert "messages" not in browser.cookies


def test_a_form_opened_before_a_sign_in_still_works_and_its_notice_is_this_sites_own(browser):
    form = browser.get("/account/sign-in").text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]
    become_guest(browser)
    reply = browser.post("/account/name", {"csrfmiddlewaretoken": token, "name": "Ann"})
    assert reply.status_code == 302
    assert {settings.MESSAGE_COOKIE_NAME, "messages"} & set(reply.cookies) == {
        settings.MESSAGE_COOKIE_NAME
    }


def test_an_old_cookie_does_not_undo_a_sign_out(browser):
    guest = become_guest(browser).json()["id"]
    rename_cookie(browser, RELEASED)
    form = {"csrfmiddlewaretoken": browser.cookies["faceup_csrf"].value, "warning": f"{guest} 0"}
    assert browser.post("/account/sign-out", form).status_code == 302
    assert browser.get("/api/v1/me").status_code == 401


@pytest.mark.both_stacks
def test_the_own_cookie_wins_and_rubbish_is_passed_over(browser):
    own, keys = settings.SESSION_COOKIE_NAME, []
    for _ in range(2):
        become_guest(browser)
        keys.append(browser.cookies.pop(own).value)
    assert session_key({RELEASED: keys[0], own: keys[1]}) == keys[1]
    assert session_key({own: "\0", NEIGHBOURS: "\0" * 32, RELEASED: keys[0]}) == keys[0]
    assert session_key({"sessionid": keys[0]}) is None


def test_an_outage_never_replaces_a_guest_whose_cookie_is_old(browser, monkeypatch):
    def fail(**_):
        raise OperationalError("gone")

    become_guest(browser)
    rename_cookie(browser, RELEASED)
    monkeypatch.setattr(Session.objects, "filter", fail)
    reply = become_guest(browser)
    assert (reply.status_code, list(reply.cookies)) == (503, [])


@pytest.mark.slow
def test_two_real_sites_with_one_key_keep_their_players_apart():
    with (
        Serving(stocked_install()) as one,
        Serving(stocked_install()) as other,
        httpx.Client(timeout=30) as jar,
    ):
        form = jar.get(f"{one.url}/account/sign-in").text
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', form)[1]

        def post(site, path, origin=None, **fields):
            headers = {"Origin": (origin or site).url, "X-CSRFToken": token}
            return jar.post(site.url + path, data=fields, headers=headers)

        def players():
            return [jar.get(f"{site.url}/api/v1/me").json().get("id") for site in (one, other)]

        guests = [post(site, "/api/v1/guests").json()["id"] for site in (one, other)]
        assert players() == guests
        refusal = post(one, "/api/v1/guests", origin=other).json()["error"]
        assert refusal["code"] == "csrf_failed"
        assert (
            f"sent from {other.url}, but the server knows itself as {one.url}" in refusal["message"]
        )
        assert post(other, "/account/sign-out", warning=f"{guests[1]} 0").status_code == 302
        assert players() == [guests[0], None]
        assert post(one, "/account/name", name="Still Here").status_code == 302
