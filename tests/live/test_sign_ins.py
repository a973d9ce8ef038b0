"""Accounts on a running site. On PostgreSQL and Redis, the two sides use different processes."""

import re
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from urllib.parse import urlencode, urlsplit

import httpx
import pytest
from websockets import ConnectionClosed

from accounts.models import Player, Receipt
from common.ids import new_id
from tests.support.callers import Caller
from tests.support.people import PASSWORD, Person, secret_on
from tests.support.tools import eventually

pytestmark = pytest.mark.both_stacks


def set_password_from_a_shell(name):
    player = Player.objects.get(name=name)
    player.set_password("the host's choice")
    player.save()


def is_claimed_or_done(name):
    return Receipt.objects.filter(answer="").exists() or Player.objects.filter(name=name).exists()


def open_table(sockets, player, url):
    table = sockets.enter_context(player.socket(f"/attempts/{player.start(seed=1)['id']}", url))
    table.receive()
    return table


def assert_ended(table):
    assert table.until(lambda frame: "error" in frame)["error"]["code"] == "not_authenticated"
    with pytest.raises(ConnectionClosed, match="4401"):
        table.receive()


def assert_open(table):
    table.send("moves", version=0, moves=["draw"])
    assert table.receive()["attempt"]["version"] == 1


# Without Redis, a shell's news reaches no server, which finds out at its next look.
FROM_A_SHELL = pytest.param("a shell", marks=pytest.mark.slow)


@pytest.mark.parametrize("ending", ["recover", "password", "delete", FROM_A_SHELL])
def test_a_reset_or_deletion_closes_every_socket_of_the_player(site, second_url, ending):
    name, here, there = new_id(), Person(site.url), Person(second_url)
    code, program = here.register(name), Caller(second_url)
    program.headers = {"Authorization": f"Bearer {here.ok('POST', '/tokens', {})['token']}"}
    there.sign_in(name)
    with ExitStack() as sockets:
        tables = [open_table(sockets, each, second_url) for each in (there, program)]
        tables.append(sockets.enter_context(there.socket(f"/races/{there.new_race()['id']}")))
        bystander = open_table(sockets, Person(second_url), second_url)
        if ending == "a shell":
            site.call(f"{__name__}.set_password_from_a_shell", name)
        else:
            here.form(ending, name=name, code=code, current=PASSWORD, password="a fresh deck")
        for table in tables:
            assert_ended(table)
        assert_open(bystander)
    assert {each.send("GET", "/me").status_code for each in (there, program)} == {401}


def test_signing_out_or_in_as_another_closes_that_browsers_sockets_alone(site, second_url):
    name, stayer, leaver, guest = new_id(), *(Person(site.url) for _ in range(3))
    stayer.register(name)
    leaver.sign_in(name)
    with ExitStack() as sockets:
        stays, left, guests = (open_table(sockets, p, second_url) for p in (stayer, leaver, guest))
        leaver.form("sign-out")
        assert_ended(left)
        guest.sign_in(name)
        assert_ended(guests)
        assert_open(stays)


def test_signing_another_device_out_closes_its_sockets_alone(site, second_url):
    laptop = Person(site.url)
    phone = laptop.add_device(Person(second_url, is_guest=False))
    with ExitStack() as sockets:
        stays, goes = (open_table(sockets, each, second_url) for each in (laptop, phone))
        device = re.search(r'name="device" value="(\w+)"', laptop.page("/account/devices").text)[1]
        laptop.form("devices/sign-out", device=device)
        assert_ended(goes)
        assert_open(stays)


def test_a_crowd_of_one_keyed_request_makes_one_game(site, second_url):
    bot = Caller(site.url)
    headers, body = {**bot.headers, "Idempotency-Key": new_id()}, {"game": "saratoga", "seed": "1"}
    with httpx.Client(headers=headers, timeout=30) as http, ThreadPoolExecutor(8) as pool:
        urls = [f"{url}/api/v1/attempts" for url in (site.url, second_url)] * 4
        replies = [*pool.map(lambda url: http.post(url, json=body), urls)]
    assert {(reply.status_code, reply.json()["id"]) for reply in replies} == {
        (201, attempt["id"]) for attempt in bot.get("/attempts")["results"]
    }
    assert bot.get("/attempts")["count"] == 1


def test_a_second_click_that_hangs_up_on_the_first_still_shows_the_code(site, second_url):
    name, person = new_id(), Person(site.url)
    fields = {"name": name, "password": PASSWORD, "csrfmiddlewaretoken": person.form_token()}
    first = person.client.build_request("POST", "/account/register", data=fields)
    head = "".join(f"{name}: {value}\r\n" for name, value in first.headers.items())
    with socket.create_connection(("127.0.0.1", urlsplit(site.url).port)) as line:
        line.sendall(f"POST /account/register HTTP/1.1\r\n{head}\r\n{urlencode(fields)}".encode())
        eventually(lambda: site.call(f"{__name__}.is_claimed_or_done", name))
    page = person.client.post(f"{second_url}/account/register", data=fields, follow_redirects=True)
    assert person.get("/me")["name"] == name
    assert secret_on(
        Person(site.url).form("recover", name=name, code=secret_on(page), password=PASSWORD)
    )
