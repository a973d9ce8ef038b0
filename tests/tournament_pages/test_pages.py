import html
import re

import pytest

from accounts.models import Player
from accounts.names import friendly_name, is_made_up
from games.models import Attempt
from tests.support.people import Person
from tests.support.scenes import deal_known
from tournaments.models import Entrant

PAGES = ["", "/edit", "/play", "/standings", "/screen"]
IN_AN_HOUR = "2030-03-13T13:00:00Z"


def organised_by(person, **terms):
    deal_known(tournament := person.organise(**terms))
    return tournament


def text_of(page):
    visible = re.sub(r"<(script|svg|head)\b.*?</\1>", "", page.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", visible)).split())


@pytest.fixture
def win(clock, django_capture_on_commit_callbacks):
    def play(person, tournament, seconds):
        attempt = person.begin(tournament)
        clock.shift(seconds)
        with django_capture_on_commit_callbacks(execute=True):
            person.win(attempt)

    return play


def test_a_chats_preview_enters_nobody_and_starts_no_clock(people, client):
    ann, *_ = people
    cup, players = organised_by(ann, name="<i>Cup"), Player.objects.count()
    ann.ok("POST", f"/tournaments/{cup}/join")
    for page in PAGES:
        for reply in (
            client.get(f"/tournaments/{cup}{page}", follow=True),
            ann.page(f"/tournaments/{cup}{page}"),
        ):
            assert (reply.status_code, reply["X-Robots-Tag"]) == (200, "noindex, nofollow")
            assert "no-store" in reply["Cache-Control"]
            assert not re.search("<i>Cup|Ann <b>", reply.text)
    assert (Player.objects.count(), Entrant.objects.count()) == (players, 1)
    assert not Attempt.objects.exists()


def test_a_clubs_tournament_is_for_members_and_its_invitation_for_admins(people):
    ann, bo, cy = people
    club = ann.ok("POST", "/clubs", {"name": "The Office"})
    for person in (bo, cy):
        person.ok("POST", "/clubs/join", {"code": club["code"]})
    ann.ok("PUT", f"/clubs/{club['id']}/members/{bo.id}", {"role": "member"})
    cup = organised_by(bo, club=club["id"], starts_at=IN_AN_HOUR)
    for page in PAGES:
        for outsider in (cy, Person(), Person(is_guest=False)):
            reply = outsider.page(f"/tournaments/{cup}{page}")
            assert (reply.status_code, "Office" in reply.text) == (404, False)
        assert club["code"] not in bo.page(f"/tournaments/{cup}{page}").text
    assert f"/join/{club['code']}?tournament={cup}" in ann.page(f"/tournaments/{cup}").text
    assert cy.page(f"/tournaments/new?club={club['id']}").status_code == 404


def test_the_results_have_a_podium_with_ties_and_a_replay_for_each_game(people, win, clock):
    ann, bo, cy = people
    cup = organised_by(ann)
    for person, seconds in ((ann, 90), (bo, 90), (cy, 100), (cy, 3)):
        win(person, cup, seconds)
    assert "/replay/" not in cy.page(f"/tournaments/{cup}/standings").text
    clock.shift(1200)
    page = cy.page(f"/tournaments/{cup}")
    shown = text_of(page)
    assert "Ann <b> Bo 1st Tied on 1 win in 1:30 Cy 3rd 1 win in 1:40" in shown
    assert "You came 3rd of 3" in shown
    assert "3.00s not counted" in shown
    assert html.unescape(re.search(r'data-text="([^"]+)', page.text)[1]).splitlines() == [
        "FaceUp: Friday",
        "🥇 Ann <b>, Bo · 1 win in 1:30",
        "🥉 Cy · 1 win in 1:40",
        "I came 3rd of 3: 🟩🟥",
    ]
    replays = re.findall(r'href="(/replay/\w+)"', page.text)
    assert len(set(replays)) == 4
    assert "Friday , deal 2" in text_of(ann.page(replays[-1]))


def test_one_with_no_winner_says_why(people, win, clock):
    ann, bo, _ = people
    empty, lost, cancelled = (organised_by(ann) for _ in range(3))
    bo.begin(lost)
    win(bo, cancelled, 60)
    ann.ok("POST", f"/tournaments/{cancelled}/cancel")
    clock.shift(1200)
    verdicts = {empty: "Nobody entered", lost: "Nobody won a deal", cancelled: "was cancelled"}
    for cup, verdict in verdicts.items():
        for page in ("", "/screen"):
            shown = bo.page(f"/tournaments/{cup}{page}").text
            assert (verdict in shown, "Podium" in shown) == (True, False)


def test_the_grid_pages_through_players_and_deals_and_keeps_the_viewers_row(people, win):
    ann, bo, cy = people
    cup = organised_by(ann, deals=12)
    for seconds, person in enumerate(people, 60):
        win(person, cup, seconds)
    first = text_of(cy.page(f"/tournaments/{cup}/standings?limit=1"))
    assert re.search(r"Deal 10 3 Cy .* 1 Ann <b> .*Deals 1 to 10 of 12 Later deals", first)
    later = text_of(bo.page(f"/tournaments/{cup}/standings?deal=11&offset=1&limit=1"))
    assert "Wins Deal 11 Deal 12 2 Bo 1 1:01 Deals 11 to 12" in later
    assert bo.page(f"/tournaments/{cup}/standings?deal=0").status_code == 400


def test_a_games_own_link_leads_to_its_table_and_then_to_the_tournament(people):
    ann, *_ = people
    cup = organised_by(ann)
    path = f"/attempts/{ann.begin(cup)['id']}"
    assert ann.client.get(path)["Location"] == f"/tournaments/{cup}/play"
    ann.ok("POST", f"{path}/resign")
    assert ann.client.get(path)["Location"] == f"/tournaments/{cup}"


def test_only_a_guest_who_has_not_chosen_a_name_is_asked_for_one(people):
    ann, *_ = people
    path = f"/tournaments/{ann.organise()}"
    is_asked = [
        not re.search(r'id="naming" hidden', person.page(path).text)
        for person in (Person(is_guest=False), Person(), ann)
    ]
    assert is_asked == [True, True, False]
    assert all(is_made_up(friendly_name(digits)) for digits in range(4))
    assert not any(map(is_made_up, ["Robin", "Witty", "Witty Robin Hood"]))
