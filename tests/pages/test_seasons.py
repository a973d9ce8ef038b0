"""A season's form and pages, as people with no scripts get them."""

import csv
import re
from datetime import UTC, datetime, timedelta
from io import StringIO

import pytest
import vobject
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from clubs.models import Club
from pages import charts
from pages.views.seasons.form import PRESETS
from tests.pages.reading import text_of
from tests.support.people import Person
from tests.support.scenes import deal_known, winning_line_of
from tests.tournaments.helpers import club_of
from tournaments.models import Season

DAY = timedelta(days=1)
FORM = {
    **PRESETS["evenings"].fields,
    **{"when": "later", "starts_at": "2030-03-15T19:00", "time_zone": "Europe/London"},
    **{"games": "saratoga", "new_club": "The Office", "player_name": "Ann"},
}


@pytest.fixture
def people(clock, db):
    people = [Person() for _ in range(3)]
    for person, name in zip(people, ("Ann", "Ben", "Cat"), strict=True):
        person.ok("PATCH", "/me", {"name": name})
    return people


@pytest.fixture
def club(people):
    return club_of(*people)


@pytest.fixture
def season(people, club):
    terms = {"name": "Spring", "games": ["saratoga"], "every": "day", "rounds": 3, "counted": 2}
    return "/seasons/" + people[0].ok("POST", f"/clubs/{club}/seasons", terms)["id"]


@pytest.fixture
def play(season, clock, django_capture_on_commit_callbacks):
    """These win the round that is on, the fastest first, and then its day passes."""

    def play(*players):
        played = {"id": players[0].get(season)["tournament"]}
        deal_known(played["id"])
        for seconds, player in enumerate(players, 60):
            attempt = player.tournament(played, "next")
            clock.shift(seconds)
            with django_capture_on_commit_callbacks(execute=True):
                player.move(attempt, *winning_line_of(attempt["id"]))
        clock.shift(DAY)
        return f"/tournaments/{played['id']}"

    return play


def words_in(html):
    return " ".join(re.sub(r"<[^>]*>", " ", html).split())


def table_on(page):
    table = re.search(r'<table class="season-table">.*?</table>', page.text, re.DOTALL)[0]
    table = re.sub(r'<span class="move [^>]*aria-label="([^"]*)">\d+', r"(\1)", table)
    return [words_in(row) for row in table.split("</tr>")[:-1]]


def test_a_newcomer_gets_a_club_and_a_season_that_ends_when_the_plan_said(clock, db):
    ann = Person(is_guest=False)
    plan = words_in(ann.client.get("/seasons/plan", FORM).text)
    assert "First round Fri 15 Mar 2030 19:00 Champion crowned Fri 7 Jun 2030 21:00" in plan
    assert "every Friday at 19:00, London time. It stays open for 2 hours." in plan
    assert "There are 13 rounds. Your best 10 count" in plan

    token = ann.form_token()
    first, again = (ann.post("/seasons/new", token, **FORM) for _ in range(2))
    made = Season.objects.get(club__name="The Office", creator__name="Ann")
    assert first.url == again["Location"] == f"/seasons/{made.id}"
    assert made.ends_at == datetime(2030, 6, 7, 20, tzinfo=UTC)
    address = ann.get(f"/clubs/{made.club_id}")["calendar_url"]
    events = vobject.readOne(ann.client.get(address).text, validate=True).vevent_list
    assert [each.summary.value for each in events] == [
        f"Evening league, round {number}" for number in range(1, 14)
    ]
    assert events[-1].dtend.value == made.ends_at
    assert events[-1].url.value.endswith(first.url)


def test_every_preset_makes_a_season(people, club):
    for preset in PRESETS.values():
        fields = {**FORM, "duration_s": "", **preset.fields, "club": club}
        assert people[0].post("/seasons/new", **fields).status_code == 302
    assert Season.objects.filter(club=club).count() == len(PRESETS)


def test_a_refused_form_names_the_cause_keeps_what_was_typed_and_makes_nothing(clock, db):
    ann = Person(is_guest=False)
    for change, cause in [
        ({"starts_at": "2029-01-01T10:00"}, "That start is in the past."),
        ({"starts_at": ""}, "Pick a day and a time for the start."),
        ({"starts_at": "soon"}, "Pick a day and a time for the start."),
        ({"rounds": "9999"}, "Give a whole number from 1 to 366."),
        ({"counted": "14"}, "A season cannot count more rounds than it has."),
        ({"games": []}, "Choose at least one game."),
        ({"time_zone": "Mars/Olympus"}, "Choose a time zone from the list."),
        ({"name": " "}, "Give the season a name."),
        ({"new_club": ""}, "Give your club a name."),
        ({"club": "gone"}, "You are not in that club any more."),
    ]:
        page = ann.post("/seasons/new", **FORM | change)
        assert (page.status_code, cause in text_of(page)) == (400, True), change
        assert 'value="Ann"' in page.text
        if not change.keys() & {"name", "new_club", "club"}:
            assert cause in ann.client.get("/seasons/plan", FORM | change).text
    assert [model.objects.count() for model in (Player, Club, Season)] == [0, 0, 0]


def test_the_pages_follow_a_season_to_its_champion_and_the_next(people, club, season, play, clock):
    ann, ben, cat = people
    assert "Spring Round 1 of 3" in text_of(cat.page("/"))
    first = play(ann, ben, cat)
    assert "That earns you 66 points in the season." in text_of(ben.page(first))
    assert ben.client.get(f"{first}/screen").url == f"{season}/screen"
    play(cat, ben)
    assert table_on(ben.page(season)) == [
        "Player Points R2 R1",
        "1 Cat (up 2) 133 100 33",
        "2 Ben 116 50 66",
        "3 Ann (down 2) 100 Not played 100",
    ]
    assert "Round Cat Ben Ann 2 133 116 100 1 33 66 100" in text_of(ben.page(season))
    play(ann, cat, ben)
    final = [
        "Player Points R3 R2 R1",
        "1 Ann (up 2) 200 100 Not played 100",
        "2 Cat (down 1) 166 66 100 33 , not counted",
        "3 Ben (down 1) 116 33 , not counted 50 66",
    ]
    assert table_on(ben.page(season)) == table_on(ben.page(f"{season}/screen")) == final
    assert table_on(ben.page(f"{season}?limit=1&offset=1")) == [final[0], final[3], final[2]]
    assert "Spring The season ended" in text_of(cat.page("/"))
    assert text_of(cat.page(f"{season}/rounds")).count("Won by Ann") == 2

    assert "Start the next season" not in ben.page(season).text
    (sequel,) = {ann.post(f"{season}/change", do="next").url for _ in range(2)}
    assert "Round 1 of 3" in text_of(ben.page(sequel))
    for path in (season, f"{season}/screen", f"/clubs/{club}", f"/clubs/{club}/seasons"):
        assert "Ann is the champion" in words_in(ben.page(path).text), path
    clock.shift(DAY)
    assert ben.client.get(f"{season}/screen").url == f"{sequel}/screen"
    clock.shift(7 * DAY)
    assert "Spring" not in text_of(cat.page("/"))


def test_the_download_has_every_round_and_no_formula(people, season, play):
    ann, ben, _ = people
    Player.objects.filter(pk=ann.id).update(name="=1+1")
    play(ann, ben)
    play(ben)
    text = ben.page(f"{season}/table.csv").text
    heading, *rows = csv.reader(StringIO(text))
    assert heading[:4] == ["\ufeffrank", "name", "player_id", "points"]
    assert heading[-3:] == ["round_2_rank", "round_2_points", "round_2_counted"]
    assert rows == [
        ["1", "Ben", ben.id, "150", "1", "2", "2", "50", "1", "1", "100", "1"],
        ["2", "'=1+1", ann.id, "100", "1", "1", "1", "100", "1", "", "", ""],
    ]


def test_only_an_organiser_cancels_a_round_or_ends_the_season(people, season, play):
    ann, ben, _ = people
    first = play(ben, ann).rpartition("/")[2]
    second, other = ann.get(season)["tournament"], ann.new_tournament()["id"]

    def pressed(person, action):
        return text_of(person.shown_after(person.post(f"{season}/change", do=action)))

    for action in (f"cancel-round {second}", "end", "cancel", "next"):
        assert "Only its creator or a club's admin" in pressed(ben, action)
    assert "This tournament is over." in pressed(ann, f"cancel-round {first}")
    for action in (f"cancel-round {other}", "cancel-round \0", ""):
        assert "not something that can be done here" in pressed(ann, action)
    for _ in range(2):
        assert "Round 3 of 3" in pressed(ann, f"cancel-round {second}")
    assert "Ben is the champion" in pressed(ann, "end")
    sequel = ann.post(f"{season}/change", do="next").url
    cancelled = text_of(ann.shown_after(ann.post(f"{sequel}/change", do="cancel")))
    assert "This season was cancelled. Start the next season" in cancelled


def test_a_tournament_that_repeats_is_shown_as_a_season_with_no_end(people, club):
    ann, ben, _ = people
    first = ann.new_tournament(club=club, repeat="weekly")
    assert "Round 1 · Season's table" in text_of(ben.page(f"/tournaments/{first['id']}"))
    page = text_of(ann.page(f"/seasons/{first['season']}"))
    for part in (
        "Play round 1",
        "every Wednesday at 12:00",
        "Every round counts.",
        "End the season",
    ):
        assert part in page
    assert "Round 32 " in text_of(ben.page(f"/seasons/{first['season']}/rounds"))


def test_an_outsider_learns_nothing_and_a_preview_names_nobody(people, club, season, play):
    play(*people)
    outsider = Person()
    for end in ("", "/rounds", "/screen", "/table.csv"):
        real, missing = outsider.page(season + end), outsider.page(f"/seasons/{'a' * 12}{end}")
        assert real.status_code == missing.status_code == 404
        assert text_of(real) == text_of(missing)
        assert 'og:title" content="A private solitaire league"' in real.text
    assert outsider.post(f"{season}/change", do="cancel").status_code == 404
    for path in (f"/clubs/{club}/seasons", f"/seasons/new?club={club}"):
        assert outsider.page(path).status_code == 404
    tags = " ".join(re.findall("<meta [^>]*>", people[0].page(season).text))
    assert "A private solitaire league" in tags
    assert not re.search(r"Spring|The Office|\bAnn\b", tags)
    code = Club.objects.get().code
    for path in (season, f"{season}/screen"):
        assert code not in people[1].page(path).text


def test_a_page_costs_no_more_queries_as_rounds_and_players_add_up(people, season, play):
    def queries():
        people[0].page(season)
        with CaptureQueriesContext(connection) as made:
            people[0].page(season)
        return len(made)

    Season.objects.update(round_count=9, ends_at=None)
    play(*people[:2])
    play(*people[:2])
    early = queries()
    play(*people)
    assert queries() == early


def test_the_chart_measures_everyone_against_the_first():
    leader, rival = charts.gap_chart([[50, 150, 250], [100, 120, 130]]).lines
    assert [point.value for point in rival] == [50, -30, -120]
    assert rival[0].y < leader[0].y == leader[2].y < rival[1].y < rival[2].y
    assert [level.value for level in charts.gap_chart([[9, 9], [9, 9]]).levels] == [-10, 0]
