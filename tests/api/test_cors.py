"""A page on another site can use the API with a token, and never with a player's cookie."""

from tests.api.routes import ROUTES
from tests.support.callers import Caller

ELSEWHERE = {"Origin": "https://elsewhere.example"}


def assert_open_without_cookies(reply):
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert "Access-Control-Allow-Credentials" not in reply.headers


def test_every_route_passes_its_preflight_with_no_token(world):
    for route in ROUTES:
        asking = {
            **ELSEWHERE,
            "Access-Control-Request-Method": route.method,
            "Access-Control-Request-Headers": "authorization,content-type",
        }
        reply = world.ask(route, method="OPTIONS", headers=asking, body=b"")
        assert reply.status_code == 204, route
        assert route.method in reply["Access-Control-Allow-Methods"].split(", ")
        assert (
            reply["Access-Control-Allow-Headers"] == "Authorization, Content-Type, Idempotency-Key"
        )
        assert_open_without_cookies(reply)


def test_every_reply_and_refusal_can_be_read_and_a_token_gets_no_cookie(world):
    for route in ROUTES:
        reply = world.ask(route, headers=ELSEWHERE | world.owner.headers)
        assert reply.status_code == world.ask(route).status_code, route
        assert not reply.cookies, route
        refusal = world.ask(route, method="PUT", headers=ELSEWHERE)
        for each in (reply, refusal):
            assert_open_without_cookies(each)
            exposed = each["Access-Control-Expose-Headers"].split(", ")
            assert {"Retry-After", "Content-Disposition"} <= set(exposed)


def test_a_csrf_token_in_the_body_is_refused_plainly(bot):
    bot.client.handler.enforce_csrf_checks = True
    bot.client.get("/")
    headers = {"X-CSRFToken": bot.client.cookies["faceup_csrf"].value}
    assert bot.client.generic("POST", "/api/v1/guests", headers=headers).status_code == 201
    form = "application/x-www-form-urlencoded"
    reply = bot.client.post("/api/v1/races", '{"csrfmiddlewaretoken": 5}', form, headers=headers)
    assert "X-CSRFToken header" in reply.json()["error"]["message"]


def test_another_site_cannot_write_with_the_cookie_even_if_it_has_the_csrf_token(bot):
    bot.client.handler.enforce_csrf_checks = True
    bot.client.get("/")
    bot.headers = {"X-CSRFToken": bot.client.cookies["faceup_csrf"].value}
    bot.ok("POST", "/guests")
    bot.headers = {"X-CSRFToken": bot.client.cookies["faceup_csrf"].value}
    assert bot.ok("PATCH", "/me", {"name": "Mine"})["name"] == "Mine"
    bot.headers |= ELSEWHERE
    assert bot.refused("PATCH", "/me", {"name": "Theirs"})["code"] == "csrf_failed"


def test_pages_are_not_shared(client, db):
    for path in ("/", "/profile", "/account/sign-in"):
        assert "Access-Control-Allow-Origin" not in client.get(path, headers=ELSEWHERE)


def test_refusals_from_outside_the_views_can_be_read_too(site):
    bot = Caller(site.url)
    bot.headers |= ELSEWHERE
    for path, body, code in (("/players", b" " * 70_000, "too_large"), ("/no", b"", "not_found")):
        reply = bot.send("POST", path, body)
        assert reply.json()["error"]["code"] == code
        assert_open_without_cookies(reply)
