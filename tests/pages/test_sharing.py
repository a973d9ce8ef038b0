"""What a link shows before it is opened, and where a shared result leads."""

import re
from datetime import timedelta
from html import unescape
from io import BytesIO

import pytest
from django.test import Client
from PIL import Image

from games.models import Attempt, Deal
from tests.conftest import NOON
from tests.pages.reading import text_of
from tests.support.callers import Caller, ready_race
from tests.support.deals import best_line
from tests.support.people import Person
from tests.support.scenes import known_daily, reserve_known


def preview_of(path):
    page = Client().get(path, follow=True)
    tags = re.findall(r'<meta property="og:([\w:]+)" content="([^"]*)">', page.text)
    assert len(tags) == len(dict(tags)), path
    return {name: unescape(content) for name, content in tags}


@pytest.fixture
def ann(db):
    return Caller(name='Ann "<b>', bot=False)


def test_each_kind_of_page_has_its_own_words_and_picture(clock, win, ann):
    reserve_known("saratoga", "2", "4")
    won, club = win(ann), ann.ok("POST", "/clubs", {"name": "The Smiths"})
    paths = [
        *("/", "/daily/saratoga", "/daily/freecell", f"/result/{won['id']}"),
        *(f"/race/{ann.new_race()['id']}", f"/join/{club['code']}", f"/clubs/{club['id']}"),
        f"/replay/{ann.resign(ann.start(seed=77))['replay']}",
        f"/tournaments/{ann.new_tournament()['id']}",
    ]
    attempts, previews = Attempt.objects.count(), [preview_of(path) for path in paths]
    assert Attempt.objects.count() == attempts
    assert previews[3]["title"] == 'Ann "<b> won Saratoga in 1:00'
    assert len({each["title"] for each in previews}) == len(paths)
    assert len({each["description"] for each in previews}) == len(paths)
    pictures = {Client().get(each["image"]).content for each in previews}
    assert len(pictures) == len(paths)
    assert {Image.open(BytesIO(each)).size for each in pictures} == {(1200, 630)}
    assert Client().get(previews[0]["image"].replace("previews/", "previews/x")).status_code == 404


def test_a_preview_is_the_same_whatever_the_live_cards(win, ann):
    won = win(ann)
    paths = ["/", "/daily/saratoga", f"/result/{won['id']}"]
    deal = Deal.objects.get(daily__date=NOON.date())
    before, page = [*map(preview_of, paths)], Client().get(paths[-1]).text
    Deal.objects.filter(pk=deal.pk).update(board={}, seed="other", solution="")
    assert [*map(preview_of, paths)] == before
    assert Attempt.objects.get().replay_id not in page
    assert "/play/saratoga/" not in page


def test_a_private_club_looks_like_one_that_is_not_there(clock, ann):
    club = ann.ok("POST", "/clubs", {"name": "Secret Seven"})
    cup = ann.new_tournament(name="Secret Cup", club=club["id"])
    for kind, id in (("clubs", club["id"]), ("tournaments", cup["id"])):
        shown = preview_of(f"/{kind}/{id}")
        assert shown == preview_of(f"/{kind}/nothing")
        assert "private" in shown["title"]


def test_a_races_preview_follows_it(clock, win, ann):
    reserve_known("saratoga", "2", "4", "6", "8", "9")
    race = ready_race(ann, Caller(name="Ben", bot=False))
    clock.shift(5)
    assert "and Ben are racing" in preview_of(f"/race/{race['id']}")["description"]
    clock.shift(600)
    assert preview_of(f"/race/{race['id']}")["title"] == "Saratoga race: see who won"


def test_a_paused_win_says_so_wherever_its_time_is_shown(clock, ann):
    attempt = ann.start(seed=1)
    ann.ok("POST", f"/attempts/{attempt['id']}/pause")
    clock.shift(600)
    ann.ok("POST", f"/attempts/{attempt['id']}/resume")
    ann.move(attempt, *best_line("saratoga"))
    assert "with a pause" in preview_of(f"/result/{attempt['id']}")["description"]
    for path in (f"/result/{attempt['id']}", f"/players/{ann.id}"):
        assert "pause" in text_of(Client().get(path))


def test_a_win_that_was_mostly_copied_beats_nobody(clock, ann):
    attempt, reader, line = ann.start(seed=1), Person(), best_line("saratoga")
    clock.shift(60)
    replay = ann.move(attempt, *line)["replay"]
    reader.move(
        reader.ok("POST", f"/replays/{replay}/practice", {"moves": len(line) - 1}), line[-1]
    )
    words = text_of(reader.page(f"/result/{attempt['id']}"))
    assert ("You beat" in words, "A win with help is not compared." in words) == (False, True)


def test_a_shared_result_invites_the_reader_to_the_same_deal(clock, win, ann):
    path, reader = f"/result/{win(ann, seconds=90)['id']}", Person()
    deal = f'href="/daily/saratoga/{NOON.date()}"'
    page = reader.page(path)
    assert 'Can you beat Ann "<b> ? Time 1:30' in text_of(page)
    assert deal in page.text
    assert "/replay/" not in page.text
    win(reader, seconds=40)
    assert "You beat Ann" in text_of(reader.page(path))

    known_daily("saratoga", NOON.date() + timedelta(1), seed="2")
    clock.move_to(NOON + timedelta(hours=12, minutes=10))
    assert deal not in reader.page(path).text
    clock.shift(timedelta(days=7))
    later = Person(is_guest=False).page(path)
    assert deal in later.text
    assert "played as practice" in text_of(later)
    assert "/replay/" in later.text

    assert reader.page(f"/result/{ann.start(seed=77)['id']}").status_code == 404
    Attempt.objects.update(voided=True)
    assert reader.page(path).status_code == 404
