"""Keeps the leaderboards equal to what the verified wins say. Every step can safely run twice."""

import logging

from django.db import transaction
from django.db.models import F, QuerySet

from accounts.models import Player
from faceup_engine.variants import GAMES
from games import calendar
from games.models import Attempt, League
from games.services.attempts import mark_tallied
from leaderboards.models import Bucket, Entry, Leaderboard
from leaderboards.scoring import Metric, bucket_floor
from leaderboards.services.verify import claimed_wins, verified_win
from leaderboards.standings import LeaderboardKey, Standing, add_win, leaderboards_of

logger = logging.getLogger(__name__)

SWEEP_SIZE = 2_000


def tally(attempt_id: str) -> None:
    attempt = claimed_wins().filter(pk=attempt_id).first()
    if attempt is None or attempt.date is None:
        return
    # Tasks may come in any order, and a day's wins must be added in theirs.
    overtaken = claimed_wins().filter(
        player=attempt.player_id,
        deal=attempt.deal_id,
        awaits_tally=True,
        started_at__gte=calendar.opens_at(attempt.date),
        ended_at__lt=attempt.ended_at,
    )
    for each in (*overtaken.order_by("ended_at"), attempt):
        _tally_one(each)


def _tally_one(attempt: Attempt) -> None:
    win = verified_win(attempt)
    with transaction.atomic():
        # Sign-in and deletion lock the player first too, and may have taken the attempt away.
        player = Player.objects.select_for_update(no_key=True).filter(pk=attempt.player_id).first()
        if player is None:
            return
        lock_leaderboards(attempt.deal.game)
        # It may have been voided during the replay.
        if win and claimed_wins().filter(pk=attempt.id).exists():
            win.save()
            periods = [key.period for key in leaderboards_of(win, Metric.TIME)]
            leaderboards = Leaderboard.objects.filter(game=win.game, period__in=periods)
            entries = _by_leaderboard(player.entries.filter(leaderboard__in=leaderboards))
            standings = {key: _standing_of(entry) for key, entry in entries.items()}
            add_win(standings, win)
            _write_entries(player, entries, standings)
        mark_tallied([attempt.id])


def sweep() -> None:
    """Makes good the wins whose task was lost."""
    waiting = Attempt.objects.filter(awaits_tally=True).order_by("ended_at")
    for attempt_id in list(waiting.values_list("pk", flat=True)[:SWEEP_SIZE]):
        try:
            tally(attempt_id)
        except Exception:
            logger.exception("Attempt %s was not tallied, and will be tried again", attempt_id)


@transaction.atomic
def withdraw(player: Player) -> None:
    """Takes a player off every leaderboard. Deletion alone would leave the buckets too full."""
    list(Player.objects.select_for_update().filter(pk=player.pk))
    if not player.entries.exists():
        return
    for game in GAMES:
        lock_leaderboards(game)
        set_standings(player, game, {})


def lock_leaderboards(game: str) -> None:
    """One writer at a time for a game's leaderboards, until the transaction ends."""
    anchor = leaderboard_for(LeaderboardKey(game, "all", Metric.TIME, League.HUMANS))
    Leaderboard.objects.select_for_update(no_key=True).get(pk=anchor.pk)


def leaderboard_for(key: LeaderboardKey) -> Leaderboard:
    return Leaderboard.objects.get_or_create(**key._asdict())[0]


def set_standings(player: Player, game: str, wanted: dict[LeaderboardKey, Standing]) -> None:
    """With the player and the leaderboards locked. Replaces all that they have in the game."""
    _write_entries(player, _by_leaderboard(player.entries.filter(leaderboard__game=game)), wanted)


def _by_leaderboard(entries: QuerySet[Entry]) -> dict[LeaderboardKey, Entry]:
    return {_key_of(entry.leaderboard): entry for entry in entries.select_related("leaderboard")}


def _key_of(stored: Leaderboard) -> LeaderboardKey:
    return LeaderboardKey(stored.game, stored.period, stored.metric, stored.league)


def _standing_of(entry: Entry) -> Standing:
    return Standing(entry.score, entry.achieved_at, entry.win_id)


def _write_entries(
    player: Player, entries: dict[LeaderboardKey, Entry], wanted: dict[LeaderboardKey, Standing]
) -> None:
    """A hidden player keeps their wins, on no leaderboard."""
    missing = {} if player.hidden else dict(wanted)
    for key, entry in entries.items():
        if missing.get(key) == _standing_of(entry):
            del missing[key]
        else:
            _resize_bucket(entry, -1)
            entry.delete()
    for key, standing in missing.items():
        entry = Entry.objects.create(
            leaderboard=leaderboard_for(key), player=player, **standing._asdict()
        )
        _resize_bucket(entry, +1)


def _resize_bucket(entry: Entry, change: int) -> None:
    where = {"leaderboard": entry.leaderboard, "floor": bucket_floor(entry.score)}
    if not Bucket.objects.filter(**where).update(size=F("size") + change):
        Bucket.objects.create(**where, size=change)
