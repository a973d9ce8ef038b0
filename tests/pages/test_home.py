"""The home page leads with one daily, and shows nothing that is empty."""

import re
from datetime import timedelta

import pytest

from accounts.models import Player
from faceup_engine.variants import GAMES
from games import calendar
from games.offer import featured_on
from games.services import supply
from leaderboards.services.moderation import set_hidden
from pages.charts import win_chart
from tests.clubs.conftest import Club
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.callers import Caller
from tests.support.people import Person
from tests.support.scenes import stock_up, win_daily
from tests.support.snapshots import built_once

DAY, A_DAY = NOON.date(), timedelta(1)


@pytest.fixture
def me(clock, db):
    built_once(stock_up, 2)
    return Person()


def win(who, seconds, game="saratoga", day=DAY):
    win_daily(Player.objects.get(pk=who.id), game, day, seconds)


def home(person):
    return text_of(person.page("/"))


def games_on_home(person):
    """The leading game, the player's others, and those that are folded away."""
    html = person.page("/").text
    shown, _, folded = html.partition("<details")
    (lead, *others), rest = (re.findall(r'href="/daily/([\w-]+)', each) for each in (shown, folded))
    assert f'data-game="{lead}"' in html  # which pages that name no game then follow
    assert sorted([lead, *others, *rest]) == sorted(GAMES)
    return lead, others


@pytest.mark.parametrize(
    ("offered", "chosen", "turns"),
    [
        ("", "", "saratoga bakers-dozen saratoga"),
        ("", "canfield", "canfield canfield canfield"),
        ("", "klondike freecell canfield", "canfield klondike freecell"),
        ("freecell bakers-dozen", "", "bakers-dozen bakers-dozen bakers-dozen"),
        ("klondike freecell", "", "freecell freecell freecell"),
    ],
)
def test_the_featured_games_take_turns(clock, db, client, settings, offered, chosen, turns):
    settings.OFFERED_GAMES, settings.FEATURED_GAMES = offered.split(), chosen.split()
    for slug in turns.split():
        assert client.get("/api/v1/games").json()["featured"] == slug
        assert f'href="/daily/{slug}" data-starts' in client.get("/").text
        assert f'href="/leaderboards/{slug}"' in client.get("/about").text
        clock.shift(A_DAY)


def test_the_featured_deal_is_made_first(clock, db, settings, monkeypatch):
    settings.FEATURED_GAMES, made = ["canfield"], []
    monkeypatch.setattr(supply, "certify", lambda *_: [None])
    monkeypatch.setattr(supply, "add_to_reserve", lambda *_: None)
    monkeypatch.setattr(supply, "publish", lambda game, *_: made.append(game.slug))
    supply.restock()
    assert (made[0], sorted(made)) == ("canfield", sorted(GAMES))


def test_a_new_site_has_one_thing_to_press_and_nothing_empty(me):
    html = me.page("/").text
    assert html.count('class="button') == 1
    for absent in ("Watch", "Today's times", "Yesterday", "other games", "streak", "Your tourn"):
        assert absent not in home(me)
    assert set(re.findall(r'href="#([\w-]+)"', html)) <= set(re.findall(r'id="([\w-]+)"', html))
    win(me, 60)
    assert "Won in 1:00 See your result Yours is the time to beat." in home(me)
    assert "Today's times" not in home(me)


@pytest.mark.both_stacks
def test_ones_own_games_come_next_and_say_how_they_stand(me, clock):
    assert games_on_home(me) == ("saratoga", [])
    win(me, 60)
    win(me, 70, "canfield")
    me.start("good-measure", seed=1)
    me.resign(me.start("freecell", daily="today"))
    me.move(me.start("whitehead", daily="today"), "draw")
    states = "Whitehead In play · 1 move FreeCell Not won yet Good Measure Not started Canfield Won"
    assert f"Your other games {states} in 1:10 4 more games" in home(me)
    clock.shift(timedelta(days=1))
    # Saratoga was played only because it led.
    assert games_on_home(me) == (
        "bakers-dozen",
        ["freecell", "good-measure", "whitehead", "canfield"],
    )
    clock.shift(timedelta(days=14))
    assert games_on_home(me) == ("bakers-dozen", [])


@pytest.mark.both_stacks
def test_the_site_lists_its_fastest_people_and_the_viewer(me):
    people = [
        Caller(bot=False, name=name) for name in ["Ann", "Bea", "Cat", "Dot", "Eve", "Fay", "Rude"]
    ]
    for person, seconds in zip(people, (61, 62, 63, 64, 65, 66, 20), strict=True):
        win(person, seconds)
    set_hidden(Player.objects.get(name="Rude"), True)
    win(Caller(name="Robot"), 30)
    loser = Caller(bot=False, name="Loser")
    loser.resign(loser.start(daily="today"))
    me.ok("PATCH", "/me", {"name": "Zed"})
    win(me, 90)
    rows = "1 Ann 1:01 2 Bea 1:02 3 Cat 1:03 4 Dot 1:04 5 Eve 1:05"
    assert f"7 people have won it at the first try. {rows} 7 Zed 1:30 The whole" in home(me)
    assert f"{rows} The whole" in home(Person(is_guest=False))


@pytest.mark.both_stacks
def test_a_clubs_game_leads_for_its_members(me, settings):
    first, second = Club(Person()), Club(Person(), name="The Kings")
    for club in (first, second):
        club.add(caller=me)
    assert second.owner.ok("PATCH", second.path, {"game": "canfield"})["game"] == "canfield"
    assert games_on_home(me) == ("canfield", ["saratoga"])
    assert "Today's deal in The Kings" in home(me)
    assert me.refused("PATCH", first.path, {"game": "klondike"})["status"] == 403
    first.owner.post(f"{first.path}/settings", name="The Aces", game="freecell", approval="on")
    assert games_on_home(me) == ("freecell", ["saratoga", "canfield"])
    asking = Person()
    asking.ok("POST", "/clubs/join", {"code": first.owner.get(first.path)["code"]})
    assert games_on_home(asking) == ("saratoga", [])

    settings.OFFERED_GAMES = ["saratoga", "canfield"]
    assert "Today's deal in The Kings" in home(me)
    assert first.owner.refused("PATCH", first.path, {"game": "klondike"})["status"] == 404
    first.owner.post(f"{first.path}/settings", name="The Queens", game="", approval="on")
    settings.OFFERED_GAMES = []
    assert "Today's deal in The Queens FreeCell" in home(me)
    first.owner.post(f"{first.path}/settings", name="The Queens", game="", approval="on")
    assert second.owner.ok("PATCH", second.path, {"game": None})["game"] is None
    assert games_on_home(me) == ("saratoga", [])


@pytest.mark.both_stacks
def test_yesterdays_result_leads_to_its_review_once_that_is_open(me, clock):
    winner, late = Person(), Person()
    winner.ok("PATCH", "/me", {"name": "Ann"})
    win(winner, 50, "freecell")
    win(winner, 75)
    win(Caller(bot=False, name="Bea"), 61)
    lost, left = (each.move(each.start(daily="today"), "draw") for each in (me, late))
    me.resign(lost)

    clock.move_to(calendar.closes_at(DAY))
    assert featured_on(calendar.today()).slug == "bakers-dozen"
    result = "Yesterday's Saratoga You got 0 of 52 cards home. Bea was fastest, in 1:01."
    assert f"{result} Its review opens" in home(me)
    assert "/replay/" not in me.page("/").text
    assert f'href="/attempts/{left["id"]}">Resume yesterday' in late.page("/").text

    clock.move_to(calendar.final_at(DAY))
    assert "You won in 1:15 . You came 2nd of 2. Bea was fastest, in 1:01. Review" in home(winner)
    for person, attempt in ((me, lost), (late, left)):
        assert f"{result} See where it went wrong" in home(person)
        review = "/replay/" + person.get(f"/attempts/{attempt['id']}")["replay"]
        assert f'href="{review}"' in person.page("/").text
        assert person.page(review).status_code == 200
    clock.shift(A_DAY)
    assert "Yesterday" not in home(me)
    assert "Yesterday was forgiven" in home(winner)


def test_no_other_page_shows_what_is_empty(me):
    pages = " ".join(text_of(me.page(path)) for path in ("/race", "/profile", f"/players/{me.id}"))
    for absent in ("Watch", "0-day streak", "Best time", "Ratings and streaks", "Recent replays"):
        assert absent not in pages
    assert (win_chart([[60]]), len(win_chart([[60], [70]]).lines)) == (None, 2)
