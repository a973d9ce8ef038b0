import json
import re
from datetime import timedelta
from html import unescape

import pytest

from accounts.models import Player
from accounts.names import is_made_up
from faceup_engine.variants import GAMES
from leaderboards.models import Win
from leaderboards.services.tally import sweep
from operations.services import cleanup
from races.models import Rating
from races.services import ratings
from reports.models import Report
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.races.helpers import column
from tests.support.callers import Caller
from tests.support.deals import seeds_with_lines
from tests.support.people import Person
from tests.support.scenes import known_daily, win_daily
from tests.tournaments.helpers import club_of

pytestmark = pytest.mark.both_stacks

QUEUE = "reports/report"


def report(caller, **about):
    return caller.ok("POST", "/reports", about)


def choices_on(page):
    found = re.findall(r'name="about" value="([^"]*)"[^>]*>(.*?)</label>', page.text, re.DOTALL)
    return [(unescape(value), label) for value, label in found]


def queue_of(staff, query=""):
    return [each.pk for each in staff.get(f"/admin/{QUEUE}/{query}").context["cl"].result_list]


def test_an_upheld_name_is_replaced_and_locked_and_still_signs_in(staff, act, ann, ben):
    rude = Person()
    rude.register("<b>Rude</b>")
    first = report(ann, player=rude.id, note="<script>")
    assert ann.send("POST", "/reports", {"player": rude.id}).status_code == 200
    second = report(ben, player=rude.id)
    assert sorted(queue_of(staff)) == sorted([first["id"], second["id"]])
    shown = staff.get(f"/admin/{QUEUE}/").text
    assert "&lt;b&gt;Rude" in shown
    assert "<script>" not in shown
    assert "2 reports are waiting" in staff.get("/").text

    act(QUEUE, "uphold", first["id"], second["id"])
    me = rude.get("/me")
    assert is_made_up(me["name"])
    assert me["name_locked"]
    assert Player.objects.get(pk=rude.id).former_names.count() == 1
    assert "withdrawn" in ben.refused("PATCH", "/me", {"name": "<B>rude</b>"})["message"]
    assert "upheld already" in act(QUEUE, "dismiss", first["id"], query="?state=upheld")[0]
    assert queue_of(staff) == []
    assert len(queue_of(staff, "?state=upheld")) == 2
    assert rude.refused("PATCH", "/me", {"name": "Ruder"})["code"] == "forbidden"
    assert "locked" in text_of(rude.form("name", name="Ruder"))
    assert Person(is_guest=False).sign_in("<b>Rude</b>") == 302

    staff.post(f"/admin/accounts/player/{rude.id}/change/", {"name": "Polite"})
    assert rude.ok("PATCH", "/me", {"name": "Politer"})["name"] == "Politer"


def test_a_name_that_has_been_changed_or_is_cleared_is_left_alone(act, ann, ben):
    stale, unfounded = report(ann, player=ben.id), report(ben, player=ann.id)
    ben.ok("PATCH", "/me", {"name": "Sorry"})
    told, _ = act(QUEUE, "uphold", stale["id"])
    assert "changed to “Sorry”" in told
    act(QUEUE, "dismiss", unfounded["id"])
    assert [each.get("/me")["name"] for each in (ann, ben)] == ["Ann", "Sorry"]
    assert json.loads(ben.download("/me/export"))["reports"][0]["outcome"] == "dismissed"


@pytest.mark.parametrize("respelt", ["BEN", "Веn", "B e n."])
def test_a_name_that_has_only_been_respelt_is_still_replaced(act, ann, ben, respelt):
    first = report(ann, player=ben.id)
    ben.ok("PATCH", "/me", {"name": respelt})
    report(Caller(), player=ben.id)
    assert act(QUEUE, "uphold", first["id"]) == ["The report was upheld."]
    assert is_made_up(ben.get("/me")["name"])
    assert not Report.objects.filter(outcome="").exists()
    assert "withdrawn" in ann.refused("PATCH", "/me", {"name": "Ben"})["message"]


def test_a_reports_own_page_upholds_or_dismisses_it_and_has_no_save(staff, act, ann, ben):
    made = report(ann, player=ben.id)["id"]

    def buttons():
        page = staff.get(f"/admin/{QUEUE}/{made}/change/").text
        return re.findall(r'name="action" value="(\w+)"|name="_save"', page)

    assert buttons() == ["uphold", "dismiss"]
    act(QUEUE, "dismiss", made)
    assert buttons() == []
    assert act(QUEUE, "uphold", made)[0].startswith("Nothing was changed")


def test_a_clubs_and_a_tournaments_names_can_be_locked(act, ann, ben):
    club = ann.ok("POST", "/clubs", {"name": "Rude", "approval": False})
    cup = ann.new_tournament(name="Rude cup", club=club["id"], starts_at="2030-04-01T10:00Z")
    for about in ({"club": club["id"]}, {"tournament": cup["id"]}):
        assert ben.refused("POST", "/reports", about)["code"] == "not_found"
    ben.ok("POST", "/clubs/join", {"code": club["code"]})
    made = [report(ben, club=club["id"]), report(ben, tournament=cup["id"])]
    act(QUEUE, "uphold", *(each["id"] for each in made))
    for path in (f"/clubs/{club['id']}", f"/tournaments/{cup['id']}"):
        name = ann.get(path)["name"]
        assert "Rude" not in name
        assert ann.refused("PATCH", path, {"name": "Ruder"})["code"] == "forbidden"
        assert ann.ok("PATCH", path, {"name": name})["name"] == name


def test_a_rounds_name_is_replaced_for_its_whole_season(act, ann, ben, clock):
    season = ann.new_season(club_of(ann, ben), name="Rude league", rounds=9)
    act(QUEUE, "uphold", report(ben, tournament=season["tournament"])["id"])
    clock.shift(3 * 86_400)
    shown = ann.season(season)
    later = ann.tournament({"id": shown["tournament"]})
    assert shown["name"] == later["name"] == "Solitaire tournament"


def test_a_visitor_reports_a_live_result_from_the_page_and_it_is_voided(act, win, ann):
    win(ann, seconds=11)
    visitor, path = Person(is_guest=False), f"/report?player={ann.id}"
    (about, label), players = choices_on(visitor.page(path))[1], Player.objects.count()
    assert "0:11" in label
    assert visitor.post(path, about=f"player={ann.id}&game=freecell").status_code == 400
    assert Player.objects.count() == players
    token = visitor.form_token()
    for _ in range(2):
        sent = visitor.post(path, token, about=about, note="Too fast")
    assert "Thank you" in text_of(visitor.shown_after(sent))
    act(QUEUE, "uphold", Report.objects.get().pk)
    assert ann.get("/leaderboards/saratoga/today")["count"] == 0


@pytest.mark.parametrize("way", ["form", "api"])
def test_a_report_of_a_second_try_voids_that_try_and_not_the_first(clock, act, ann, way):
    line = known_daily("saratoga", NOON.date())
    for detour in (["draw"] * 9, []):
        attempt = ann.start(daily="today")
        clock.shift(30)
        ann.move(attempt, *detour, *line)
    sweep()
    reporter, daily = Person(), {"player": ann.id, "game": "saratoga", "date": "today"}
    if way == "form":
        path = f"/report?player={ann.id}"
        (about,) = [value for value, label in choices_on(reporter.page(path)) if "later" in label]
        reporter.post(path, about=about)
    else:
        assert reporter.refused("POST", "/reports", daily)["field"] == "by"
        report(reporter, **daily, by="moves")
    act(QUEUE, "uphold", Report.objects.get().pk)
    assert [win.first for win in Win.objects.all()] == [True]


def test_the_form_offers_every_result_that_is_on_a_leaderboard(clock, ann):
    player = Player.objects.get(pk=ann.id)
    dailies = [(game, NOON.date(), None) for game in GAMES]
    dailies.append(("saratoga", NOON.date() - timedelta(days=40), seeds_with_lines("saratoga")[1]))
    for game, day, seed in dailies:
        known_daily(game, day, seed)
        win_daily(player, game, day, 60)
    latest = Person().page(f"/report?player={ann.id}")
    link = unescape(re.search(r'href="([^"]*)">Older results', latest.text)[1])
    older = Person().page(f"/report{link}")
    assert [len(choices_on(page)) for page in (latest, older)] == [1 + len(GAMES), 2]
    assert "Older results" not in older.text


def test_what_cannot_be_reported_is_named(ann, ben):
    practice = ann.resign(ann.start(seed=77))
    for about, cause in (
        ({}, "exactly one"),
        ({"player": ben.id, "race": "x"}, "exactly one"),
        ({"player": ann.id}, "your own name"),
        ({"player": ben.id, "game": "saratoga"}, "together"),
        ({"player": ben.id, "game": "saratoga", "date": "2030-02-31"}, "no such day"),
        ({"player": ben.id, "game": "saratoga", "date": "today"}, "no result"),
        ({"race": ben.new_race()["id"]}, "no result yet"),
        ({"replay": practice["replay"]}, "no leaderboard"),
    ):
        assert cause in ann.refused("POST", "/reports", about)["message"]
    replies = [ann.send("POST", "/reports", {"player": Caller().id}) for _ in range(11)]
    assert [reply.status_code for reply in replies] == [201] * 10 + [429]


def test_reports_go_with_either_party_or_a_month_after_they_are_closed(clock, act, ann, ben):
    third, fourth = Caller(), Caller()
    kept, closed = report(ann, player=ben.id), report(ben, player=ann.id)
    report(ann, player=third.id), report(fourth, player=ann.id)
    for each in (third, fourth):
        each.send("DELETE", "/me")
    act(QUEUE, "dismiss", closed["id"])
    assert Report.objects.count() == 2
    clock.shift(timedelta(days=31))
    cleanup.clean_up()
    assert [each.pk for each in Report.objects.all()] == [kept["id"]]


def test_ratings_follow_a_voided_race_and_come_back_with_it(act, beat, ann, ben):
    def points():
        ratings.rate_waiting()
        return [each.get("/me")["ratings"].get("saratoga") for each in (ann, ben, cat)]

    cat = Caller(name="Cat", bot=False)
    cheated, fair = beat(cat, ben), beat(ann, ben)
    before = points()
    act(QUEUE, "uphold", report(ben, race=cheated["id"])["id"])
    won, lost, none = points()
    # As if two newcomers had raced once.
    assert (won["races"], lost["races"], none) == (1, 1, None)
    assert won["rating"] - 1500 == 1500 - lost["rating"] == before[2]["rating"] - 1500
    assert sorted(column(ann.race(fair), "rating_change"))[1] == won["rating"] - 1500
    shown = ben.race(cheated)
    assert (shown["voided"], shown["rated"]) == (True, False)
    assert column(shown, "rating_change") == [None, None]
    assert cat.get("/me")["statistics"]["saratoga"]["won"] == 0
    assert cat.get("/attempts")["results"][0]["voided"]
    assert cat.get(f"/players/{cat.id}")["replays"] == []
    Rating.objects.all().delete()
    ratings.rebuild()
    assert points() == [won, lost, None]

    act("races/race", "reinstate", cheated["id"])
    assert points() == before


def test_a_race_voided_before_it_is_rated_is_never_rated(act, beat, ann, ben):
    act("races/race", "void", beat(ann, ben)["id"])
    ratings.rate_waiting()
    assert not Rating.objects.exists()
