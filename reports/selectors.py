"""Finds what a report is about, among the things that its reporter can see."""

from collections.abc import Mapping
from datetime import datetime

from django.db.models import Exists, OuterRef, QuerySet

from accounts.models import Player
from clubs.selectors import membership_of
from common.errors import Code, Refusal, invalid
from games import calendar
from games.models import Attempt, Mode, Status
from games.selectors import replayed_attempt
from leaderboards.models import Entry, Win
from leaderboards.profiles import shown_player
from races.models import Race
from races.selectors import race_with_id
from reports.models import Report, Subject
from tournaments.selectors import tournament_for

_TARGETS = ("player", "club", "tournament", "result", "replay", "race")


def waiting() -> QuerySet[Report]:
    return Report.objects.filter(closed_at=None)


def subject_of(target: Mapping[str, str], reporter: Player | None, now: datetime) -> Subject:
    named = [each for each in _TARGETS if each in target]
    if len(named) != 1:
        raise invalid("player", f"Name exactly one of {', '.join(_TARGETS)}.")
    (kind,) = named
    if target.keys() & {"game", "date", "by"}:
        return _daily_win(target, now)
    match kind:
        case "player":
            return shown_player(target[kind])
        case "club":
            return membership_of(reporter, target[kind]).club
        case "tournament":
            return tournament_for(reporter, target[kind])
        case "result":
            return _win_with_id(target[kind])
        case "race":
            return _finished(race_with_id(target[kind]))
        case _:
            return _result_of(replayed_attempt(target[kind], now))


def wins_on_leaderboards() -> QuerySet[Win]:
    """A player may have two for one daily: their first try's time, and their fewest moves."""
    return Win.objects.filter(Exists(Entry.objects.filter(win=OuterRef("pk"))))


def _win_with_id(attempt_id: str) -> Attempt:
    if (win := wins_on_leaderboards().filter(pk=attempt_id).first()) is None:
        raise Refusal(Code.NOT_FOUND, "That result is not on a leaderboard now.")
    return win.attempt


def _daily_win(target: Mapping[str, str], now: datetime) -> Attempt:
    """Found by player, game and date, since a live daily's wins have no replay id yet."""
    if not {"player", "game", "date"} <= target.keys():
        raise invalid("date", "A daily's result is named by player, game and date together.")
    if (day := calendar.parse_day(target["date"], calendar.day_at(now))) is None:
        raise invalid("date", "date: There is no such day.")
    wins = wins_on_leaderboards().filter(
        player=shown_player(target["player"]), game=target["game"], date=day
    )
    if "by" in target:
        wins = wins.filter(entry__leaderboard__metric=target["by"])
    if not wins:
        raise Refusal(Code.NOT_FOUND, "This player has no result in that daily.")
    if len(wins) > 1:
        raise invalid("by", "They have two results in that daily. Send `by`: time or moves.")
    return wins[0].attempt


def _finished(race: Race) -> Race:
    if not (race.is_closed and race.is_dealt):
        raise invalid("race", "This race has no result yet.")
    return race


def _result_of(attempt: Attempt) -> Attempt | Race:
    if attempt.mode == Mode.RACE:
        return _finished(attempt.seat.race)
    if not is_counted_result(attempt):
        raise invalid("replay", "This game is on no leaderboard, so there is nothing to report.")
    return attempt


def is_counted_result(attempt: Attempt) -> bool:
    is_ranked_win = attempt.ranked and attempt.status == Status.WON
    is_contested = hasattr(attempt, "tournament_result") or hasattr(attempt, "seat")
    return (is_ranked_win or is_contested) and not attempt.voided
