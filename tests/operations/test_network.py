"""Who may call, and from where. Every connection here is to loopback."""

import httpx
import pytest
from playwright.sync_api import expect

from accounts.limits import NEW_PLAYERS
from tests.browser.driver import PHONE, Visitor
from tests.operations.host import Serving, stocked_install
from tests.support.deals import best_line
from tests.support.tools import eventually

pytestmark = pytest.mark.slow


def sign_ups(client, headers_for):
    """Until one is refused. An hour may turn meanwhile, and start the count again."""
    for number in range(2 * NEW_PLAYERS.count + 1):
        reply = client.post("/api/v1/players", json={}, headers=headers_for(number))
        if reply.status_code != 201:
            return reply.status_code
    return None


def test_a_phone_plays_over_a_plain_home_network(browser):
    with Serving(stocked_install(), "--host", "0.0.0.0") as server:
        by_address = httpx.get(server.url, headers={"Host": f"192.168.1.20:{server.port}"})
        assert by_address.status_code == 200
        assert "Strict-Transport-Security" not in by_address.headers

        phone = Visitor.arrive(browser, f"http://kitchen-pc.test:{server.port}", PHONE)
        frames = []
        phone.page.on(
            "websocket",
            lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)),
        )
        phone.open("/play/saratoga/1")
        assert phone.page.evaluate("isSecureContext") is False
        phone.play(best_line("saratoga")[:4])
        expect(phone.page.locator("#board")).to_have_attribute("data-pending", "0")
        assert eventually(lambda: phone.board() and "legal_moves" in "".join(frames))
        board = phone.board()
        phone.page.reload()
        assert phone.await_cards().board() == board
        phone.submit("/account/name", "Save", name="On The Sofa")
        expect(phone.page.get_by_text("Your name is changed.")).to_be_visible()
        assert phone.problems == []


def test_forwarded_headers_from_a_stranger_change_nothing():
    install = stocked_install(FACEUP_RATE_LIMITS="", FACEUP_TRUSTED_PROXIES="10.0.0.0/8")
    with Serving(install) as server, httpx.Client(base_url=server.url, timeout=30) as client:
        assert sign_ups(client, lambda n: {"X-Forwarded-For": f"2001:db8:{n}::1"}) == 429
        claims = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "elsewhere.example"}
        assert client.get("/", headers=claims).status_code == 200


def test_a_trusted_proxy_names_the_caller_and_the_scheme():
    install = stocked_install(
        FACEUP_RATE_LIMITS="",
        FACEUP_TRUSTED_PROXIES="127.0.0.1",
        FACEUP_SITE_URL="https://cards.example.org",
    )
    with Serving(install) as server, httpx.Client(base_url=server.url, timeout=30) as proxy:
        assert "(players open https://cards.example.org)" in server.output
        assert proxy.get("/").status_code == 400
        proxy.headers["Host"] = "cards.example.org"
        assert proxy.get("/race?a=1").headers["Location"] == "https://cards.example.org/race?a=1"
        proxy.headers["X-Forwarded-Proto"] = "https"
        home = proxy.get("/")
        assert "Secure" in home.headers["Set-Cookie"]
        assert "Strict-Transport-Security" in home.headers

        # A proxy appends the address that it saw to whatever the caller claimed.
        assert sign_ups(proxy, lambda n: {"X-Forwarded-For": f"2001:db8:{n}::1, 192.0.2.1"}) == 429
        neighbour = proxy.post("/api/v1/players", json={}, headers={"X-Forwarded-For": "192.0.2.2"})
        assert neighbour.status_code == 201
