from django.test import Client

from accounts.models import Player
from accounts.services import registration
from tests.support.scenes import winning_line_of
from tests.support.tools import eventually

PASSWORD = "many cards in sight"


def column(race, field):
    return [racer[field] for racer in race["racers"]]


def places(race):
    return [(racer["place"], racer["reason"]) for racer in race["racers"]]


def send_home(racer, race, cards=52):
    """Plays the winning line from its start, until so many cards are home."""
    attempt = racer.race_attempt(race)
    line = winning_line_of(attempt["id"])
    homeward = [count for count, move in enumerate(line, 1) if move.endswith("-F")]
    return racer.move(attempt, *line[: homeward[cards - 1] if cards < 52 else None])


def browser_of(racer):
    browser = Client()
    browser.force_login(Player.objects.get(pk=racer.id))
    return browser


def sign_in(guest, account):
    """The guest's games and seats join the account."""
    registration.register(Player.objects.get(pk=account.id), account.player["name"], PASSWORD)
    form = {"name": account.player["name"], "password": PASSWORD}
    assert browser_of(guest).post("/account/sign-in", form).status_code == 302


def skip_countdown(site, racer, race):
    """On a live site. Reading the race then deals it, and tells its sockets."""
    eventually(lambda: racer.race(race)["starts_at"])
    site.call("tests.races.scenes.start_earlier", race["id"], 3)
    return racer.race(race)
