"""Keeps the leaderboards equal to what the verified wins say. Every step can safely run twice."""

import logging
from collections import Counter

from django.db import connection, transaction
from django.db.models import QuerySet

from accounts.models import Player
from faceup_engine.variants import GAMES
from games import calendar
from games.models import Attempt, League
from games.services.attempts import mark_tallied
from leaderboards.models import Entry, Leaderboard
from leaderboards.scoring import Metric, bucket_floor
from leaderboards.services.verify import claimed_wins, verified_win
from leaderboards.standings import LeaderboardKey, Standing, add_win, leaderboards_of

logger = logging.getLogger(__name__)

SWEEP_SIZE = 2_000
_RESIZE_BUCKET = """
    INSERT INTO leaderboards_bucket (leaderboard_id, floor, size) VALUES (%s, %s, %s)
    ON CONFLICT (leaderboard_id, floor)
    DO UPDATE SET size = leaderboards_bucket.size + excluded.size"""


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
    kept = {} if player.hidden else wanted
    gone = [entry for key, entry in entries.items() if kept.get(key) != _standing_of(entry)]
    boards = {key: entry.leaderboard_id for key, entry in entries.items()}
    boards |= _leaderboard_ids(kept.keys() - boards.keys())
    new = [
        Entry(leaderboard_id=boards[key], player=player, **standing._asdict())
        for key, standing in kept.items()
        if key not in entries or standing != _standing_of(entries[key])
    ]
    if gone:
        Entry.objects.filter(pk__in=[entry.pk for entry in gone]).delete()
    Entry.objects.bulk_create(new)
    changes = Counter(map(_bucket_of, new))
    changes.subtract(map(_bucket_of, gone))
    with connection.cursor() as cursor:
        cursor.executemany(_RESIZE_BUCKET, [(*at, by) for at, by in changes.items() if by])


def _leaderboard_ids(keys: set[LeaderboardKey]) -> dict[LeaderboardKey, int]:
    """Of one game. Those that nobody has entered yet are made."""
    if not keys:
        return {}
    near = Leaderboard.objects.filter(game=min(keys).game, period__in={key.period for key in keys})
    known = {_key_of(each): each.pk for each in near}
    return {key: known.get(key) or leaderboard_for(key).pk for key in keys}


def _bucket_of(entry: Entry) -> tuple[int, int]:
    return entry.leaderboard_id, bucket_floor(entry.score)
