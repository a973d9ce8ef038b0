import random
import re
from datetime import timedelta
from itertools import product

import pytest

from accounts.models import Player
from clubs.models import Club
from clubs.today import day_in
from fair_play.models import Decision
from leaderboards.services.moderation import set_hidden
from tests.conftest import NOON
from tests.fair_play.holds.conftest import listed, state
from tests.pages.reading import text_of
from tests.support.people import Person
from tests.support.scenes import known_daily
from tests.tournaments.helpers import club_of

pytestmark = [pytest.mark.both_stacks, pytest.mark.usefixtures("daily")]


def test_a_club_overrules_the_site_both_ways_and_only_for_itself(referee, people):
    ann, (ben, cat) = Person(), people[1:]
    ann.register("Anne")
    ours, theirs = Club.objects.get(pk=club_of(ann, ben, cat)), club_of(cat, ann, ben)
    own, sly = referee.daily(ann, 90), referee.daily(ben, 30, cheats=True)
    doubted = referee.daily(cat, 60)

    def today():
        (rows,) = day_in(ours.id, NOON.date(), "humans").played.values()
        return [(row.name, row.rank) for row in rows]

    assert today() == [("Cat", 1), ("Anne", 2), ("Ben", None)]
    referee.decide(sly, True, ours, by=ann)
    referee.decide(doubted, False, ours, by=ann)
    assert today() == [("Ben", 1), ("Anne", 2), ("Cat", None)]
    assert listed(ann, under=f"/clubs/{ours.id}") == ["Ben", "Anne"]
    assert listed(ann) == listed(ann, under=f"/clubs/{theirs}") == ["Cat", "Anne"]
    assert (state(ben, sly), state(cat, doubted)) == ("held", "clear")
    assert "0:30" in text_of(ann.page(f"/clubs/{ours.id}"))

    referee.decide(doubted, None, ours, by=ann)
    assert "1 Ben 0:30 2 Cat 1:00 3 Anne 1:30" in text_of(ann.page("/"))
    set_hidden(Player.objects.get(pk=ben.id), True)
    assert listed(ann, under=f"/clubs/{ours.id}") == ["Cat", "Anne"]
    referee.decide(own, True, ours, by=ann)
    assert [each.attempt_id for each in Decision.objects.filter(is_on_own_win=True)] == [own["id"]]


def test_a_held_win_looks_to_the_club_like_a_game_that_was_given_up(referee, people):
    (ann, ben, cat), dan = people, Person()
    club = Club.objects.get(pk=club_of(ann, ben, cat, dan))
    for player in (ben, cat):
        player.resign(player.start(daily="today"))
    later = referee.daily(cat)
    sly = referee.daily(ann, cheats=True, is_examined=False)

    def today():
        return re.search("Saratoga Play (.*) Yet to", text_of(dan.page(f"/clubs/{club.id}")))[1]

    assert today() == "Cat Won, untimed Ann Playing Ben No result"
    referee.sweep()
    assert today() == "Cat Won, untimed Ann No result Ben No result"
    referee.decide(sly, True, club, by=ann)
    referee.decide(later, False, club, by=ann)
    assert today() == "Leading this week Ann 833 points 1 Ann 1:00 Ben No result Cat No result"


def test_rulings_give_a_club_what_the_same_decisions_would_give_the_site(referee, people, clock):
    club, dice, wins = Club.objects.get(pk=club_of(*people)), random.Random(3), []
    known_daily("saratoga", NOON.date() + timedelta(1), "2")
    for _ in range(2):
        for player in people * 2:
            how = {"laps": dice.randrange(3), "cheats": dice.random() < 0.5}
            wins.append(referee.daily(player, dice.randrange(20, 200), **how))
        clock.shift(timedelta(days=1))

    def seen():
        replies, inside = [], f"/clubs/{club.id}"
        for player, by in product(people, ("time", "moves")):
            replies.append(player.get(f"{inside}/head-to-head/saratoga?by={by}"))
            for period in ("2030-03-13", "2030-03-14", "all"):
                board = f"/leaderboards/saratoga/{period}"
                replies += [
                    player.get(f"{inside}{board}?by={by}"),
                    player.get(f"{board}/clubs?by={by}"),
                ]
        return replies

    at_first = seen()
    verdicts = [(win, dice.random() < 0.5) for win in dice.sample(wins, 9)]
    for win, counts in verdicts:
        referee.decide(win, counts, club, by=people[0])
    by_the_club = seen()
    for win, counts in verdicts:
        referee.decide(win, counts)
        referee.decide(win, None, club, by=people[0])
    assert by_the_club == seen() != at_first
