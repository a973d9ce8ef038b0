"""Hiding a player and voiding a result. Both can be undone, and the leaderboards follow at once."""

from django.db import transaction

from accounts.models import Player
from accounts.services import players
from common.errors import invalid
from games.models import Attempt, Status
from leaderboards.services import entries, recounts
from leaderboards.services.verify import claimed_wins, verified_win


def set_hidden(player: Player, hidden: bool) -> None:
    """Outside any transaction, as a long history takes many."""
    with transaction.atomic():
        player = players.lock(player.id)
        player.hidden = hidden
        player.save(update_fields=["hidden"])
        recounts.begin([player.id])
    recounts.finish([player.id])


@transaction.atomic
def set_voided(attempt: Attempt, voided: bool) -> None:
    """A voided win leaves the leaderboards and its streak, and the next best takes its place."""
    # In the order that a tally takes them: the player, the leaderboards, the attempt.
    player, game = players.lock(attempt.player_id), attempt.deal.game
    entries.lock_leaderboards(game)
    result = player.attempts.filter(pk=attempt.pk, status=Status.WON, ranked=True)
    if not result.update(voided=voided, awaits_tally=False):
        raise invalid("id", "Only a ranked win of a daily is on a leaderboard.")
    if not voided and (reinstated := verified_win(claimed_wins().get(pk=attempt.pk))):
        reinstated.save()
    wins = list(player.wins.filter(game=game))
    if (win := next((each for each in wins if each.pk == attempt.pk), None)) is None:
        return
    counted = [] if player.hidden else [each for each in wins if not (voided and each is win)]
    places = entries.places_of(win)
    wanted = {place: each for place, each in entries.earned_by(counted).items() if place in places}
    # The entries go first: deleting the win would take them along, and leave the buckets too full.
    entries.replace(entries.read_at(places), wanted)
    if voided:
        win.delete()
    recounts.start_over(player)
