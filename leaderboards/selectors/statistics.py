"""Which of a player's games their statistics count."""

from datetime import datetime

from django.db.models import F, Q, QuerySet, Window
from django.db.models.functions import RowNumber

from accounts.models import Player
from games.models import Attempt, Status
from races.models import Reason

# The cards can be studied during a pause, so only these wins have a time to compare.
TIMED_WIN = Q(status=Status.WON, pauses__isnull=True)
_WALKOVERS = (Reason.OTHERS_RESIGNED, Reason.OTHERS_AWAY)


def played(player: Player, game: str, now: datetime) -> QuerySet[Attempt]:
    """A game counts as played once it has a move in it, or has ended."""
    begun = Q(version__gt=0) | ~Q(status=Status.PLAYING) | Q(expires_at__lte=now)
    return player.attempts.filter(begun, deal__game=game)


def fair_tries(player: Player, game: str, now: datetime) -> QuerySet[Attempt]:
    """The player's first game on each deal, however it was reached, but for wins with help.

    A loss with help stays, or asking for a hint would wipe out any loss. Even a game with no move
    comes first, since its cards could be studied. Stopping in a race that is won is no loss.
    """
    in_order = (F("started_at"), F("ended_at").asc(nulls_last=True), F("id"))
    turn = Window(RowNumber(), partition_by="deal__fingerprint", order_by=in_order)
    firsts = player.attempts.filter(deal__game=game).annotate(turn=turn).filter(turn=1)
    tries = played(player, game, now).filter(pk__in=firsts.values("pk"), voided=False)
    aided_wins = Q(status=Status.WON, assisted=True)
    walkovers = Q(seat__reason__in=_WALKOVERS) & ~Q(status=Status.WON)
    return tries.exclude(aided_wins).exclude(walkovers)
