import json
import re

from tests.support.deals import best_line
from tests.support.people import Person


def level_on(client, path):
    config = re.search(r'id="config"[^>]*>(.*?)</script>', client.get(path).text)[1]
    return json.loads(config)["start"]["difficulty"]


def test_a_random_deal_is_easy_until_the_player_has_won_that_game(db, client):
    assert level_on(client, "/play/saratoga") == 1
    assert level_on(client, "/play/saratoga?difficulty=4") == 4
    any_level = re.search(r'href="([^"]*)">Any level', client.get("/play/saratoga").text)[1]
    assert level_on(client, any_level) is None

    ann = Person()
    attempt = ann.start(seed=1)
    assert level_on(ann.client, "/play/saratoga") == 1
    ann.move(attempt, *best_line("saratoga"))
    assert level_on(ann.client, "/play/saratoga") is None
    assert level_on(ann.client, "/play/freecell") == 1
