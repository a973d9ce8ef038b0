"""What a visitor is told when the proxy and the site disagree on its address."""

import pytest
from django.test import Client


def post(path, **headers):
    browser = Client(enforce_csrf_checks=True)
    token = browser.get("/").cookies["faceup_csrf"].value
    return browser.generic("POST", path, headers={"X-CSRFToken": token, **headers})


@pytest.mark.parametrize("path", ["/account/sign-in", "/admin/login/"])
@pytest.mark.parametrize(
    ("origin", "said", "unsaid"),
    [
        ("https://testserver", "FACEUP_TRUSTED_PROXIES (this came from 127.0.0.1)", "Host header"),
        ("http://testserver:8443", "Host header, port included", "FACEUP_TRUSTED_PROXIES"),
        ("https://cards.example.org", "X-Forwarded-Proto, and have the proxy pass", "expired"),
    ],
)
def test_a_refused_write_names_both_addresses_and_the_mend(bot, path, origin, said, unsaid):
    reply = post(path, Origin=origin)
    assert reply.status_code == 403
    assert f"sent from {origin}, but the server knows itself as http://testserver." in reply.text
    assert (said in reply.text, unsaid in reply.text) == (True, False)


@pytest.mark.parametrize("origin", ["null", "https://<b>", "http://testserver"])
def test_any_other_refusal_blames_no_proxy(bot, origin):
    reply = post("/account/sign-in", Origin=origin, **{"X-CSRFToken": "stale"})
    assert (reply.status_code, "This form has expired" in reply.text) == (403, True)


def test_a_proxy_that_is_not_trusted_gets_a_reason_and_not_an_endless_redirect(client, settings):
    settings.SECURE_SSL_REDIRECT = True
    assert client.get("/").status_code == 308
    reply = client.get("/", headers={"X-Forwarded-Proto": "https"})
    assert reply.status_code == 400
    assert "FACEUP_TRUSTED_PROXIES (this came from 127.0.0.1)" in reply.text


def test_an_unknown_host_is_named(client):
    reply = client.get("/api/v1/games", headers={"Host": "cards.example.org"})
    assert "'cards.example.org'" in reply.json()["error"]["message"]
