import pytest
from websockets import ConnectionClosed

from accounts.models import Player
from accounts.services import bots, registration, tokens
from tests.support.callers import Caller

pytestmark = pytest.mark.both_stacks


def works(caller, secret):
    before, caller.headers = caller.headers, {"Authorization": f"Bearer {secret}"}
    status, caller.headers = caller.send("GET", "/me").status_code, before
    return {200: True, 401: False}[status]


@pytest.fixture
def person(db):
    caller = Caller(bot=False)
    registration.register(Player.objects.get(pk=caller.id), "Owner", "a long password")
    return caller


def test_tokens_are_listed_named_rotated_and_revoked(bot):
    second = bot.ok("POST", "/tokens", {"name": "laptop"})
    path = f"/tokens/{second['id']}"
    assert bot.ok("PATCH", path, {"name": "<b>server</b>"})["name"] == "<b>server</b>"
    listed = bot.get("/tokens")["results"]
    assert [(each["name"], each["current"]) for each in listed] == [
        ("", True),
        ("<b>server</b>", False),
    ]
    assert second["token"] not in str(listed)
    assert "U+202E" in bot.refused("PATCH", path, {"name": "a\u202eb"})["message"]

    rotated = bot.ok("POST", f"{path}/rotate")
    assert (rotated["id"], works(bot, second["token"]), works(bot, rotated["token"])) == (
        second["id"],
        False,
        True,
    )
    assert bot.send("DELETE", path).status_code == 204
    assert (works(bot, rotated["token"]), works(bot, bot.player["token"])) == (False, True)


def test_only_a_registered_person_owns_bots_and_manages_their_tokens(bot, person):
    assert "Register first" in bot.refused("POST", "/bots", {})["message"]
    owned = person.ok("POST", "/bots", {"name": "Mine"})
    assert (owned["bot"], works(person, owned["token"])) == (True, True)
    extra = person.ok("POST", "/tokens", {"player": owned["id"]})
    assert [each["player"]["name"] for each in person.get("/tokens")["results"]] == [
        "Owner",
        "Mine",
        "Mine",
    ]
    assert bot.refused("POST", "/tokens", {"player": owned["id"]})["status"] == 404

    bot.headers = {"Authorization": f"Bearer {extra['token']}"}
    assert {each["player"]["name"] for each in bot.get("/tokens")["results"]} == {"Mine"}
    assert person.send("DELETE", f"/bots/{owned['id']}").status_code == 204
    assert (person.get("/bots")["results"], works(person, owned["token"])) == ([], False)


def test_tokens_and_bots_are_capped(person, settings):
    settings.RATE_LIMITS = False
    for path, room in (("/tokens", tokens.MAX_TOKENS - 1), ("/bots", bots.MAX_BOTS)):
        for _ in range(room):
            person.ok("POST", path, {})
        assert "at most" in person.refused("POST", path, {})["message"]


def test_a_token_cannot_delete_an_account(person):
    assert "/account/delete" in person.refused("DELETE", "/me")["message"]


@pytest.mark.parametrize("ending", ["revoke", "rotate", "delete the player"])
def test_a_dead_tokens_socket_closes_and_others_stay_open(site, ending):
    bot, bystander = Caller(site.url), Caller(site.url)
    token = f"/tokens/{bot.get('/tokens')['results'][0]['id']}"
    with (
        bot.socket(f"/attempts/{bot.start(seed=1)['id']}") as socket,
        bystander.socket(f"/attempts/{bystander.start(seed=1)['id']}") as other,
    ):
        socket.receive()
        requests = {"revoke": ("DELETE", token), "rotate": ("POST", f"{token}/rotate")}
        assert bot.send(*requests.get(ending, ("DELETE", "/me"))).is_success
        assert socket.receive()["error"]["code"] == "not_authenticated"
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.receive()
        other.send("ping")
        assert other.until(lambda frame: frame["type"] != "attempt")["type"] == "pong"
