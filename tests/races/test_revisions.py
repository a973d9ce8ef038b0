"""Ratings are worked out again in short writes, and readers see all of the change or none."""

from itertools import count

import pytest
from django.db import connection

from races import skill
from races.models import Race, Rating, RevisedSeat, Revision, Seat
from races.services import ratings, revisions
from tests.races.helpers import column, send_home, sign_in
from tests.support.callers import Caller

pytestmark = pytest.mark.both_stacks


class Crash(Exception):
    pass


def crash_at(step, steps):
    """In place of `paced`, which comes between every two writes."""

    def paced(batches):
        for batch in batches:
            if next(steps) == step:
                raise Crash
            yield batch

    return paced


@pytest.fixture
def history(beat, ann, ben):
    """The first is the only race of its winner."""
    races = [beat(Caller(bot=False), ben), beat(ann, ben), beat(ben, ann)]
    ratings.rate_waiting()
    return races


def shown(ann, races):
    ladder = ann.get("/ladders/saratoga")
    pages = [ann.race(race) for race in races]
    return (
        (ladder["count"], ladder["results"], ann.get("/me")["ratings"]),
        [(page["voided"], column(page, "rating"), column(page, "rating_change")) for page in pages],
    )


def void(race, voided=True):
    ratings.set_voided(Race.objects.get(pk=race["id"]), voided)


def test_a_crash_after_any_write_shows_the_old_or_the_new(clock, history, ann, monkeypatch):
    before = shown(ann, history)
    monkeypatch.setattr(revisions, "BATCH_SIZE", 2)
    seen = []
    for step in count():
        void(history[0])
        with monkeypatch.context() as crashing:
            crashing.setattr(revisions, "paced", crash_at(step, count()))
            try:
                revisions.finish_all()
            except Crash:
                seen.append(shown(ann, history))
            else:
                break
        clock.shift(revisions.ABANDONED_AFTER)
        void(history[0], False)
        ratings.rate_waiting()
        assert shown(ann, history) == before
    after = shown(ann, history)
    assert (before[0][0], after[0][0]) == (3, 2)
    published = seen.index(after)
    assert published > 1
    assert seen == [before] * published + [after] * (len(seen) - published)
    assert (Revision.objects.count(), RevisedSeat.objects.count()) == (0, 0)
    assert Rating.in_any_revision.count() == 2


@pytest.mark.parametrize("has_priors", [True, False])
def test_only_races_from_the_voided_one_on_are_replayed(
    clock, history, pair, ann, ben, monkeypatch, has_priors
):
    guest = Caller(bot=False)
    races = [*history, pair(guest, Caller(bot=False))]
    sign_in(guest, ben)
    clock.shift(30)
    send_home(ben, races[-1])
    clock.shift(60)
    ann.race(races[-1])
    ratings.rate_waiting()
    if not has_priors:
        Seat.objects.update(priors=None)
    apply, replayed = skill.apply, []
    monkeypatch.setattr(skill, "apply", lambda *at: replayed.append(at[0].id) or apply(*at))
    for race, voided in ((races[2], True), (races[3], True), (races[2], False)):
        void(race, voided)
        revisions.finish_all()
        after, first_replayed = shown(ann, races), replayed[0]
        assert first_replayed == (race if has_priors else races[0])["id"]
        ratings.rebuild()
        assert shown(ann, races) == after
        has_priors = True
        replayed.clear()


def test_a_race_that_ends_during_a_revision_is_rated_after_it(clock, history, beat, ann, ben):
    void(history[0])
    latest = beat(ann, ben)
    Revision.objects.update(worked_on_at=Race.objects.get(pk=latest["id"]).ends_at)
    ratings.rate_waiting()
    assert column(ann.race(latest), "rating_change") == [None, None]
    clock.shift(revisions.ABANDONED_AFTER)
    ratings.rate_waiting()
    after = shown(ann, [*history, latest])
    assert after[0][2]["saratoga"]["races"] == 3
    ratings.rebuild()
    assert shown(ann, [*history, latest]) == after


@pytest.mark.django_db(transaction=True)
def test_two_voids_at_once_equal_a_rebuild_and_replay_outside_any_write(
    at_once, history, ann, monkeypatch
):
    apply, in_writes = skill.apply, []
    monkeypatch.setattr(
        skill,
        "apply",
        lambda *at: in_writes.append(connection.in_atomic_block) or apply(*at),
    )
    at_once(lambda: void(history[0]), lambda: void(history[1]))
    after = shown(ann, history)
    assert [voided for voided, *_ in after[1]] == [True, True, False]
    Rating.objects.all().delete()
    ratings.rebuild()
    assert (shown(ann, history), set(in_writes)) == (after, {False})
