"""A guest who signs in never gives an account a second entry, or a second try at a deal."""

import pytest

from accounts.models import Player
from accounts.services import registration
from tests.support.scenes import derived_before_and_after_a_rebuild
from tests.tournaments.helpers import entered, refusal, table

pytestmark = pytest.mark.both_stacks


def merge(guest, account):
    registration.merge_guest(*(Player.objects.get(pk=each.id) for each in (guest, account)))


def test_a_lone_entry_and_its_tournament_pass_to_the_account(people, win):
    guest, account, *_ = people
    cup = entered(guest)
    win(guest, cup)
    attempt = guest.tournament(cup, "next")
    merge(guest, account)
    assert table(account, cup, "wins") == [(1, "Ben", 1)]
    assert account.tournament(cup)["can_manage"]
    assert account.tournament(cup, "next")["id"] == attempt["id"]


def test_the_accounts_own_try_stands_and_a_deal_the_guest_saw_is_spent(people, win):
    guest, account, *_ = people
    cup = entered(guest, account)
    account.resign(account.tournament(cup, "next"))
    win(guest, cup)
    guest.resign(guest.tournament(cup, "next"))
    merge(guest, account)
    assert table(account, cup, "wins") == [(1, "Ben", 0)]
    assert refusal(account, cup, "next") == (409, "no_more_deals")
    before, after = derived_before_and_after_a_rebuild()
    assert before == after


def test_the_guests_game_on_the_same_deal_ends(people):
    guest, account, *_ = people
    cup = entered(guest, account)
    theirs, own = (each.tournament(cup, "next") for each in (guest, account))
    merge(guest, account)
    assert account.bad_move(theirs, "draw")["code"] == "attempt_over"
    assert account.tournament(cup, "next")["id"] == own["id"]


def test_two_finished_entries_do_not_add_up_to_a_better_one(people, win, clock):
    guest, account, *_ = people
    cup = entered(guest, account)
    win(account, cup)
    guest.resign(guest.tournament(cup, "next"))
    win(guest, cup)
    clock.shift(1200)
    merge(guest, account)
    assert table(account, cup, "wins") == [(1, "Ben", 1)]


def test_signing_in_does_not_undo_a_removal(people):
    guest, account, organiser, _ = people
    cup = entered(organiser, guest, account)
    organiser.ok("DELETE", f"/tournaments/{cup['id']}/entrants/{guest.id}")
    merge(guest, account)
    assert refusal(account, cup, "next") == (403, "forbidden")
