import json
from datetime import timedelta
from functools import partial

import pytest
from django.db import IntegrityError, OperationalError

from accounts.models import Player
from faceup_lab.cli import main
from fair_play.findings.finding import Strength
from fair_play.models import Decision, Examination
from fair_play.services import decisions, evidence, examining
from games.models import Attempt
from leaderboards.services import moderation, tally
from races import ghosts
from tests.conftest import NOON
from tests.fair_play.holds.conftest import assert_a_rebuild_changes_nothing, listed, state
from tests.pages.reading import text_of
from tests.support.callers import Caller
from tests.support.people import Person
from tests.support.scenes import reserve_known, winning_line_of
from tests.support.sheets import Sheet

pytestmark = [pytest.mark.both_stacks, pytest.mark.usefixtures("daily")]


def test_a_win_counts_nowhere_until_it_is_examined(referee, people):
    ann, ben, _ = people
    honest = referee.daily(ann, is_examined=False)
    sly = referee.daily(ben, 30, cheats=True, is_examined=False)
    assert (sly["fair_play"], sly["awaits_examination"]) == ("clear", True)
    tally.tally(sly["id"])
    tally.sweep()
    assert_a_rebuild_changes_nothing()
    assert listed(ann) == []

    referee.sweep()
    assert (state(ann, honest), state(ben, sly)) == ("clear", "held")
    for period in ("today", "2030-W11", "2030-03", "all"):
        assert listed(ann, period) == listed(ann, period, "moves") == ["Ann"]
    own = ben.get(f"/attempts/{sly['id']}")
    assert (own["league"], own["line"]) == (None, winning_line_of(sly["id"]))
    assert "held" in own["notice"]
    assert ben.get("/me")["streaks"]["all"]["current"] == 1
    assert_a_rebuild_changes_nothing()


def test_a_weak_finding_is_only_noted(referee, people):
    win = referee.daily(people[0], is_examined=False)
    referee.strengths[win["id"]] = Strength.WEAK
    referee.sweep()
    examination = Examination.objects.get()
    assert (examination.outcome, examination.findings[0]["name"]) == ("noted", "machine_pace")
    assert listed(people[0]) == ["Ann"]


def test_bots_and_practice_are_not_examined(referee, people):
    reserve_known("saratoga", "2", kind="numbered")
    practice = referee.finish(people[0], people[0].start(seed="2"), is_examined=False)
    by_a_bot = referee.daily(Caller(), is_examined=False)
    assert [each["awaits_examination"] for each in (practice, by_a_bot)] == [False, False]


def test_switched_off_it_holds_nothing_new(referee, people, settings):
    ann, ben, cat = people
    earlier = referee.daily(ann, cheats=True)
    waiting = referee.daily(ben, cheats=True, is_examined=False)
    settings.FAIR_PLAY = False
    assert not referee.daily(cat, 90, cheats=True)["awaits_examination"]
    tally.sweep()
    assert (state(ann, earlier), state(ben, waiting)) == ("held", "clear")
    assert listed(ann) == ["Ben", "Cat"]


def test_an_outage_is_tried_again_and_a_fault_holds_nothing(referee, people, monkeypatch):
    def fail(error, _):
        raise error

    win = referee.daily(people[0], is_examined=False)
    for passing in (OperationalError(), IntegrityError()):
        monkeypatch.setattr(evidence, "findings_of", partial(fail, passing))
        referee.sweep()
        assert state(people[0], win) == "pending"
    monkeypatch.setattr(evidence, "findings_of", partial(fail, ZeroDivisionError()))
    referee.sweep()
    assert listed(people[0]) == ["Ann"]
    assert Examination.objects.get().outcome == "failed"


def test_a_crash_between_the_examination_and_the_tally_is_swept(referee, people, monkeypatch):
    monkeypatch.setattr(examining, "tally", lambda _: None)
    referee.daily(people[0])
    referee.daily(people[1], cheats=True)
    assert listed(people[0]) == []
    tally.sweep()
    assert listed(people[0]) == ["Ann"]
    assert people[1].get("/me")["streaks"]["all"]["current"] == 1


def test_tasks_may_run_out_of_order(referee, people):
    referee.daily(people[0], is_examined=False)
    later = referee.daily(people[0], laps=1, is_examined=False)
    examining.examine(later["id"])
    assert not examining.pending()
    assert_a_rebuild_changes_nothing()


def test_a_later_clean_win_ranks_by_moves_but_sets_no_time(referee, people):
    ann = people[0]
    first, second = referee.daily(ann, cheats=True), referee.daily(ann, laps=1)

    def own(by):
        return ann.get(f"/leaderboards/saratoga/today?by={by}")["me"]

    assert (own("time"), own("moves")["moves"]) == (None, second["moves"])
    referee.decide(first, True)
    assert (own("time")["elapsed_ms"], own("moves")["moves"]) == (60_000, first["moves"])
    assert_a_rebuild_changes_nothing()
    referee.decide(first, None)
    assert (own("time"), own("moves")["moves"]) == (None, second["moves"])
    assert_a_rebuild_changes_nothing()


def test_a_win_too_fast_for_a_human_joins_the_bots_only_once_cleared(referee, people):
    win, bots = referee.daily(people[0], 2, cheats=True), "/leaderboards/saratoga/today?league=bots"
    assert people[0].get(bots)["count"] == 0
    referee.decide(win, True)
    assert (people[0].get(bots)["count"], listed(people[0])) == (1, [])


@pytest.mark.parametrize("is_examined", [True, False])
@pytest.mark.parametrize("cheats", [True, False])
def test_voiding_and_holding_are_independent(referee, people, cheats, is_examined):
    ann = people[0]
    win = referee.daily(ann, cheats=cheats, is_examined=is_examined)
    for voided in (True, False):
        moderation.set_voided(Attempt.objects.get(), voided)
    referee.sweep()
    assert listed(ann) == ([] if cheats else ["Ann"])
    moderation.set_voided(Attempt.objects.get(), True)
    referee.decide(win, True)
    assert (listed(ann), ann.get("/me")["streaks"]["all"]["current"]) == ([], 0)
    moderation.set_voided(Attempt.objects.get(), False)
    assert listed(ann) == ["Ann"]


def test_a_final_day_is_examined_by_its_download(referee, people, clock, tmp_path, capsys):
    ann, ben, _ = people
    referee.daily(ann, is_examined=False)
    sly = referee.daily(ben, 30, cheats=True, is_examined=False)
    clock.shift(timedelta(days=1))

    def verified():
        text = ann.download(f"/dailies/saratoga/{NOON.date()}/results.jsonl")
        (file := tmp_path / "results.jsonl").write_text(text)
        assert not main(["verify", str(file)])
        assert "Verified" in capsys.readouterr().out
        return {each["player"]["name"] for each in map(json.loads, text.splitlines()[1:])}

    assert verified() == {"Ann"}
    assert "Ben" not in ann.download(f"/dailies/saratoga/{NOON.date()}/results.csv")
    referee.decide(sly, True)
    assert verified() == {"Ann", "Ben"}


def test_others_see_no_result_replay_or_ghost_of_a_held_win(referee, people, clock):
    person, stranger = Person(), Person()
    win = referee.daily(person, cheats=True, is_examined=False)
    assert stranger.page(f"/result/{win['id']}").status_code == 404
    assert "Your win is held" in text_of(person.page("/"))
    assert person.page(f"/result/{win['id']}").status_code == 200
    clock.shift(timedelta(days=1))

    def on_show():
        replays = stranger.get(f"/players/{person.id}")["replays"]
        result = stranger.page(f"/result/{win['id']}").status_code
        return len(replays), result, ghosts.candidates(None, "saratoga", 600)

    assert on_show() == (0, 404, [])
    referee.decide(win, True)
    assert on_show() == (1, 200, [win["id"]])


def test_the_sheet_ranks_no_win_that_is_pending_or_held_and_tells_nobody_else(referee, people):
    person, other = Person(), Person()
    referee.daily(people[0])
    lost = other.resign(other.start(daily="today"))
    win = referee.daily(person, 40, cheats=True, is_examined=False)
    assert Sheet(person, win).ranks == ["", "Saved, to be ranked soon"]
    while_pending = Sheet(other, lost).words
    referee.sweep()
    held = Sheet(person, win)
    assert (held.ranks, held.rows) == (["", ""], ["1 Ann 1:00"])
    assert ("Share" in held.steps, "1-day streak" in held.words) == (False, True)
    assert Sheet(other, lost).words == while_pending
    referee.decide(win, counts=True)
    assert Sheet(person, win).ranks[0] == "1st of 2"


def test_a_shared_result_does_not_wait_for_a_worker(referee, people):
    win = referee.daily(people[0], is_examined=False)
    assert Person().page(f"/result/{win['id']}").status_code == 200


def test_the_export_names_findings_only_once_the_deal_is_over(referee, people, clock):
    ann = people[0]
    win = referee.daily(ann, cheats=True)
    decisions.appeal(Player.objects.get(pk=ann.id), Attempt.objects.get())
    referee.decide(win, False)
    export = json.loads(ann.download("/me/export"))
    assert export["attempts"][0]["fair_play"] == "held"
    assert export["examinations"] == [{"attempt": win["id"], "findings": None}]
    assert [(each["counts"], each["by_you"]) for each in export["decisions"]] == [(False, False)]
    assert export["appeals"][0]["answered_at"]
    clock.shift(timedelta(days=1))
    assert json.loads(ann.download("/me/export"))["examinations"][0]["findings"] == ["machine_pace"]


@pytest.mark.parametrize("is_examined", [True, False])
def test_signing_in_does_not_lift_a_hold(referee, is_examined):
    account, guest = Person(), Person()
    account.register("Ann")
    win = referee.daily(guest, cheats=True, is_examined=is_examined)
    if is_examined:
        referee.decide(win, False)
    assert guest.sign_in("Ann") == 302
    referee.sweep()
    assert (state(account, win), listed(account)) == ("held", [])
    assert [each.winner_id for each in Decision.objects.all()] == [account.id] * is_examined
    referee.decide(win, True)
    assert (state(account, win), listed(account)) == ("clear", [])
    assert_a_rebuild_changes_nothing()
