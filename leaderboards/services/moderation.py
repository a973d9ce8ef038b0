"""Hiding a player and voiding a result. Both can be undone, and the leaderboards follow at once."""

from django.db import transaction

from accounts.models import Player
from accounts.services import players
from common.errors import invalid
from faceup_engine.variants import GAMES
from games.models import Attempt, Status
from leaderboards.models import Win
from leaderboards.services.tally import lock_leaderboards, set_standings
from leaderboards.services.verify import claimed_wins, verified_win
from leaderboards.standings import standings_from


@transaction.atomic
def set_hidden(player: Player, hidden: bool) -> None:
    player = players.lock(player.id)
    player.hidden = hidden
    player.save(update_fields=["hidden"])
    for game in GAMES:
        lock_leaderboards(game)
        set_standings(player, game, standings_from(player.wins.filter(game=game)))


@transaction.atomic
def set_voided(attempt: Attempt, voided: bool) -> None:
    """A voided win leaves the leaderboards and its streak, and the next best takes its place."""
    # In the order that a tally takes them: the player, the leaderboards, the attempt.
    player, game = players.lock(attempt.player_id), attempt.deal.game
    lock_leaderboards(game)
    result = player.attempts.filter(pk=attempt.pk, status=Status.WON, ranked=True)
    if not result.update(voided=voided, awaits_tally=False):
        raise invalid("id", "Only a ranked win of a daily is on a leaderboard.")
    win = None if voided else verified_win(claimed_wins().get(pk=attempt.pk))
    if win:
        win.save()
    others = player.wins.filter(game=game).exclude(pk=attempt.pk)
    # The entries go first: deleting the win would take them along, and leave the buckets too full.
    set_standings(player, game, standings_from([win, *others] if win else others))
    if win is None:
        Win.objects.filter(pk=attempt.pk).delete()
