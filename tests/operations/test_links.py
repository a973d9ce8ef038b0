"""Links that leave the site open on another device, however the site itself was reached."""

import re
import socket
from io import StringIO
from types import SimpleNamespace

import psutil
import pytest
from django.core.management import call_command
from django.test import Client

from accounts.authentication import socket_caller
from accounts.models import Player
from common.errors import Refusal
from common.http import network
from common.http.origins import site_for_links
from tests.support.people import Person

LAN = "http://10.1.2.3:8000"


@pytest.fixture
def machine(settings, monkeypatch, tmp_path):
    """A made-up one, with Docker, a VPN and a cable that is not plugged in."""
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "tun0": "10.0.0.2"}
    cards |= {"eth0": "192.168.0.9", "virbr0": "192.168.122.1", "wlan0": "10.1.2.3"}
    addresses = {n: [SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in cards.items()}
    states = {
        name: SimpleNamespace(isup=name != "eth0", flags="up,pointopoint" * (name == "tun0"))
        for name in cards
    }
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    settings.DATA_DIR, settings.ALLOWED_HOSTS = tmp_path, ["*"]


@pytest.mark.parametrize(
    ("listening_on", "host", "reached_at", "expected"),
    [
        ("0.0.0.0", "localhost:8000", "127.0.0.1", LAN),
        ("0.0.0.0", "0.0.0.0:8000", "127.0.0.1", LAN),
        ("0.0.0.0", "kitchen.local:8000", "10.1.2.3", "http://kitchen.local:8000"),
        ("0.0.0.0", "localhost:9000", "172.17.0.2", "http://localhost:9000"),
        ("127.0.0.1", "localhost:8000", "127.0.0.1", "http://localhost:8000"),
        ("127.0.0.1", "Cards.example.org:80", "127.0.0.1", "http://cards.example.org"),
    ],
)
def test_localhost_is_replaced_where_others_can_reach_the_site(
    machine, listening_on, host, reached_at, expected
):
    network.note_listener(listening_on, 8000)
    assert site_for_links("http", host, reached_at) == expected


def test_a_link_leads_only_to_a_host_that_the_site_allows(machine, settings):
    settings.ALLOWED_HOSTS = ["localhost", "cards.lan"]
    assert network.note_listener("0.0.0.0", 8000).url() == "http://cards.lan:8000"


@pytest.mark.parametrize("site_url", ["", "http://cards.example.org"])
def test_every_link_to_send_has_the_address_for_others(db, machine, settings, site_url):
    network.note_listener("0.0.0.0", 8000)
    settings.SITE_URL, settings.ALLOWED_HOSTS = site_url, ["localhost"]
    call_command("invite", stdout=(printed := StringIO()))
    host = Client(SERVER_NAME="localhost")
    host.force_login(Player.objects.create_superuser("Mod"))
    club = host.post("/api/v1/clubs", {"name": "Ours"}, content_type="application/json").json()
    paths = ("/admin/accounts/invitation/", "/sitemap.xml", "/robots.txt", "/")
    paths += (f"/clubs/{club['id']}", f"/clubs/{club['id']}/settings")
    for text in (printed.getvalue(), str(club), *(host.get(path).text for path in paths)):
        assert (site_url or LAN) in text
        assert not re.search("//localhost", text)


@pytest.mark.parametrize(("scheme", "port"), [("https", 443), ("http", 80)])
def test_a_host_with_its_default_port_is_the_same_origin(db, settings, scheme, port):
    person, origin = Person(), f"{scheme}://testserver"
    headers = {"Host": f"testserver:{port}", "Origin": origin, **person.headers}
    options = {"headers": headers, "secure": scheme == "https"}
    made = person.client.post("/api/v1/clubs", {"name": "A"}, "application/json", **options)
    assert made.json()["url"].startswith(f"{origin}/clubs/")
    assert person.client.post("/account/name", {"name": "Kim"}, **options).status_code == 302

    cookie = f"{settings.SESSION_COOKIE_NAME}={person.client.session.session_key}"
    handshake = {"cookie": cookie, "origin": origin, "host": f"testserver:{port}"}
    assert socket_caller(handshake)[0].id == person.id
    for other in (f"testserver:{523 - port}", f"testserver:8{port}"):
        with pytest.raises(Refusal, match="own pages"):
            socket_caller(handshake | {"host": other})
