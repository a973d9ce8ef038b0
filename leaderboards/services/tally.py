"""Keeps the boards equal to what the verified wins say. Every step can safely run twice."""

import logging

from django.db import transaction
from django.db.models import F

from accounts.models import Player
from games.engine.variants import GAMES
from games.models import Attempt, League
from games.services.attempts import mark_tallied
from leaderboards.models import Bucket, Entry, Leaderboard, Win
from leaderboards.scoring import Metric, bucket_floor
from leaderboards.services.verify import claimed_wins, verified_win
from leaderboards.standings import BoardKey, Standing, standings_from

logger = logging.getLogger(__name__)

SWEEP_SIZE = 2_000


def tally(attempt_id: str) -> None:
    attempt = claimed_wins().filter(pk=attempt_id).first()
    if attempt is None:
        return
    win = verified_win(attempt)
    with transaction.atomic():
        # Sign-in and deletion lock the player first too, and may have taken the attempt away.
        player = Player.objects.select_for_update(no_key=True).filter(pk=attempt.player_id).first()
        if player is None:
            return
        lock_boards(attempt.deal.game)
        # It may have been voided during the replay.
        if win and claimed_wins().filter(pk=attempt_id).exists():
            win.save()
            # A win that is on no board was beaten already, and a bot may have thousands.
            on_boards = player.entries.filter(board__game=win.game, win__isnull=False)
            wins = [win, *Win.objects.filter(pk__in=on_boards.values("win"))]
            set_standings(player, win.game, standings_from(wins))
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
    """Takes a player off every board, as their deletion alone would leave the buckets too full."""
    list(Player.objects.select_for_update().filter(pk=player.pk))
    if not player.entries.exists():
        return
    for game in GAMES:
        lock_boards(game)
        set_standings(player, game, {})


def lock_boards(game: str) -> None:
    """One writer at a time for a game's boards, until the transaction ends."""
    anchor = board_for(BoardKey(game, "all", Metric.TIME, League.HUMANS))
    Leaderboard.objects.select_for_update(no_key=True).get(pk=anchor.pk)


def board_for(key: BoardKey) -> Leaderboard:
    return Leaderboard.objects.get_or_create(**key._asdict())[0]


def set_standings(player: Player, game: str, wanted: dict[BoardKey, Standing]) -> None:
    """With the player and the boards locked. A hidden player keeps their wins, on no board."""
    missing = {} if player.hidden else dict(wanted)
    for entry in player.entries.filter(board__game=game).select_related("board"):
        key = BoardKey(game, entry.board.period, entry.board.metric, entry.board.league)
        if missing.get(key) == (entry.score, entry.achieved_at, entry.win_id):
            del missing[key]
        else:
            _resize_bucket(entry, -1)
            entry.delete()
    for key, standing in missing.items():
        entry = Entry.objects.create(board=board_for(key), player=player, **standing._asdict())
        _resize_bucket(entry, +1)


def _resize_bucket(entry: Entry, change: int) -> None:
    where = {"board": entry.board, "floor": bucket_floor(entry.score)}
    if not Bucket.objects.filter(**where).update(size=F("size") + change):
        Bucket.objects.create(**where, size=change)
