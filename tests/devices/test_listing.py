"""A player's list of devices, and signing them out."""

import json
import re
from datetime import timedelta
from functools import partial

import pytest
from django.contrib.sessions.models import Session
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.device_names import device_name
from accounts.models import Device, DeviceLink, Player
from accounts.services import devices
from common.errors import Refusal
from operations.services import cleanup
from tests.conftest import NOON
from tests.devices.conftest import ANDROID, newcomer, who
from tests.pages.reading import text_of
from tests.support.people import PASSWORD, Person

WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"


def others_of(person):
    return re.findall(r'id="device-(\w+)"', person.page("/account/devices").text)


@pytest.mark.parametrize(
    ("user_agent", "name"),
    [
        (ANDROID, "Chrome on Android"),
        (f"(iPhone; like Mac OS X) {WEBKIT} Version/18.5 Safari/604.1", "Safari on iPhone"),
        (f"(iPhone; like Mac OS X) {WEBKIT} CriOS/140.0 Safari/604.1", "Chrome on iPhone"),
        (f"(Macintosh; Intel Mac OS X) {WEBKIT} Safari/605.1.15", "Safari on Mac or iPad"),
        ("(Windows NT 10.0) Chrome/140.0 Safari/537.36 Edg/140.0", "Edge on Windows"),
        ("(X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0", "Firefox on Linux"),
        ("(Linux; Android 14; wv) Chrome/140.0 Mobile Safari/537.36", "An app on Android"),
        ("<b>Your own phone: approve it</b>", "An unknown browser"),
    ],
)
def test_a_device_has_a_plain_name_that_it_cannot_choose(user_agent, name):
    assert device_name(user_agent) == name


def test_use_is_noted_now_and_then_and_not_on_every_request(laptop, phone, clock):
    def is_noted():
        with CaptureQueriesContext(connection) as queries:
            phone.get("/me")
        return any("accounts_device" in query["sql"] for query in queries)

    laptop.add_device(phone)
    clock.shift(timedelta(minutes=14))
    assert not is_noted()
    clock.shift(timedelta(minutes=2))
    assert [is_noted(), is_noted()] == [True, False]
    page = laptop.page("/account/devices")
    assert "An unknown browser This device" in text_of(page)
    assert "Chrome on Android Last used Wed 13 Mar 2030, 12:16" in text_of(page)
    assert "API tokens" not in text_of(page)
    phone.ok("POST", "/tokens", {})
    assert "API tokens go on working" in text_of(laptop.page("/account/devices"))
    assert not any(key in page.text for key in Session.objects.values_list("pk", flat=True))


@pytest.mark.both_stacks
def test_only_ones_own_other_devices_are_signed_out(laptop, phone):
    laptop.add_device(phone)
    (lost,) = others_of(laptop)
    tablet, stranger = laptop.add_device(newcomer()), Person()
    stranger.form("devices/sign-out", device=lost)
    assert who(phone) == laptop.id
    laptop.form("devices/sign-out", device=[lost, "\0"])
    assert [who(each) for each in (laptop, phone, tablet)] == [laptop.id, None, laptop.id]
    assert "already" in text_of(laptop.shown_after(laptop.form("devices/sign-out", device=lost)))
    laptop.form("devices/sign-out", device=[*Device.objects.values_list("pk", flat=True)])
    assert [who(each) for each in (laptop, tablet, stranger)] == [laptop.id, None, stranger.id]


@pytest.mark.both_stacks
def test_two_devices_cannot_sign_each_other_out(at_once):
    Person().add_device(newcomer())
    player, both = Player.objects.get(), [*Device.objects.all()]

    def sign_out(by, other):
        try:
            return devices.sign_out_others(player, by.session_id, [other.pk])
        except Refusal:
            return 0

    assert sum(at_once(partial(sign_out, *both), partial(sign_out, *both[::-1]))) == 1
    assert len(devices.signed_in(player)) == 1


def test_a_guest_is_warned_before_signing_out_and_again_if_it_has_become_their_last(laptop, phone):
    def confirm(page):
        warning = re.search(r'name="warning" value="([^"]+)"', page.text)[1]
        return laptop.form("sign-out", warning=warning)

    laptop.add_device(phone)
    first = laptop.form("sign-out")
    assert "a device that is still signed in: Chrome on Android" in text_of(first)
    laptop.form("devices/sign-out", device=others_of(laptop))
    second = confirm(first)
    assert "This is your last device" in text_of(second)
    assert who(laptop) == laptop.id
    assert (confirm(second).status_code, who(laptop), Device.objects.count()) == (302, None, 0)


@pytest.mark.both_stacks
def test_a_first_password_keeps_the_other_devices_and_a_new_one_ends_them(laptop, phone):
    laptop.add_device(phone)
    laptop.register("Ann")
    assert (who(phone), len(others_of(phone))) == (laptop.id, 1)
    laptop.form("password", current=PASSWORD, password="a fresh deck")
    assert Device.objects.get().session_id == laptop.client.session.session_key
    assert (who(phone), who(laptop)) == (None, laptop.id)


def test_a_session_that_has_lapsed_or_was_emptied_is_not_listed(laptop):
    lapsed, emptied = (laptop.add_device(newcomer()).client.session for _ in range(2))
    Session.objects.filter(pk=lapsed.session_key).update(expire_date=NOON - timedelta(days=1))
    emptied.clear()
    emptied.save()
    assert others_of(laptop) == []
    assert (cleanup.sessions(NOON), Device.objects.count()) == (1, 2)


def test_devices_are_exported_and_go_with_their_player(laptop, phone, clock):
    clock.shift(1)
    laptop.add_device(phone)
    export = json.loads(laptop.download("/me/export"))
    at = "2030-03-13T12:00:01.000Z"
    named = {"name": "Chrome on Android", "signed_in_at": at, "used_at": at}
    assert named in export["player"]["devices"]
    phone.form("delete")
    clock.shift(timedelta(hours=1))
    assert who(laptop) is None
    assert (Device.objects.count(), DeviceLink.objects.count()) == (0, 0)


def test_a_device_does_not_keep_an_idle_guest_from_the_clean_up(laptop):
    laptop.show_code()
    assert cleanup.guests(NOON + timedelta(days=31)) == 1
