"""From attempts' logs to results, and from those to each entrant's totals.

A game is recorded as it ends, and a person's win counts once it has been examined. Whoever first
reads a tournament after its end closes it, with no worker. The sweep catches what a crash dropped.
"""

import logging
import threading
from collections.abc import Collection
from operator import attrgetter

from django.db import transaction
from django.db.models import BooleanField, Count, ExpressionWrapper, Q, QuerySet, Sum

from accounts.models import Player
from common import clock
from common.batches import batched, paced
from common.errors import Code, Refusal, invalid
from common.http.threads import release_connection
from faceup_engine.notation import BadNotation, parse_action
from faceup_engine.refusals import IllegalMove
from faceup_engine.replay import replay
from games.models import Attempt, Hold, League, Status
from games.selectors import actions_of
from games.services import arrivals
from games.services.attempts import examine_now
from leaderboards.scoring import Metric
from tournaments import news, selectors
from tournaments.models import Entrant, Result, Tournament
from tournaments.scoring import score_of
from tournaments.services import amendments, locks

logger = logging.getLogger(__name__)

_BATCH = 50
_FIGURES = ["status", "counts", "elapsed_ms", "moves", "home", "ended_at"]
_TOTALS = ["wins", "elapsed_ms", "moves", "home", "score"]
_figures_of, _totals_of = attrgetter(*_FIGURES), attrgetter(*_TOTALS)
_IS_STRUCK_OFF = ExpressionWrapper(
    Q(attempt__voided=True) | Q(attempt__hold__isnull=False), BooleanField()
)
# At the end a whole crowd asks at once, and only one of them need replay the logs.
_closing = threading.Lock()


def already_over(tournament: Tournament) -> Refusal:
    if tournament.cancelled_at:
        return Refusal(Code.TOURNAMENT_OVER, "This tournament was cancelled.")
    return Refusal(Code.TOURNAMENT_OVER, "This tournament is over.")


def up_to_date(viewer: Player | None, tournament_id: str) -> Tournament:
    """As the viewer may see it, and with every result in if it is over."""
    return closed_if_over(selectors.tournament_for(viewer, tournament_id))


def closed_if_over(tournament: Tournament) -> Tournament:
    if not tournament.is_closed and tournament.is_over(clock.now()):
        close(tournament.id)
        tournament.is_closed = not _unclosed(tournament.id).exists()
    return tournament


def close(tournament_id: str) -> None:
    """Outside any transaction."""
    in_play = Result.objects.filter(entrant__tournament=tournament_id, status=Status.PLAYING)
    arrivals.wait_for(set(in_play.values_list("attempt", flat=True)), by=clock.now())
    release_connection()
    with _closing:
        unclosed = _unclosed(tournament_id)
        if not unclosed.exists():
            return
        with transaction.atomic():
            # Waits for anyone who is being dealt in at the last moment.
            tournament = unclosed.select_for_update(no_key=True).first()
            if not (tournament and tournament.is_over(clock.now())):
                return
            if tournament.is_round:
                # Waits for changes begun before the end, which record no amendment.
                locks.all_of(tournament.entrants.all())
            expire_games(tournament)
        examine_now(Attempt.objects.filter(tournament_result__entrant__tournament=tournament))
        settle(ended().filter(entrant__tournament=tournament))
        unclosed.update(is_closed=True, awaits_deals=False)
        news.changed(tournament_id)


def _unclosed(tournament_id: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=tournament_id, is_closed=False)


def expire_games(tournament: Tournament) -> None:
    unsettled = Result.objects.filter(entrant__tournament=tournament, status=Status.PLAYING)
    in_play = Attempt.objects.filter(pk__in=unsettled.values("attempt"), status=Status.PLAYING)
    at = tournament.over_at
    in_play.update(status=Status.EXPIRED, ended_at=at, expires_at=at)


def ended() -> QuerySet[Result]:
    """Results that are still marked as playing, although their game has ended."""
    return Result.objects.filter(status=Status.PLAYING).exclude(attempt__status=Status.PLAYING)


def sweep() -> None:
    settle(ended())
    is_over = Q(ends_at__lte=clock.now()) | Q(cancelled_at__isnull=False)
    for pk in Tournament.objects.filter(is_over, is_closed=False).values_list("pk", flat=True):
        close(pk)


def rebuild(tournaments: QuerySet[Tournament]) -> int:
    """Replays every game that has ended, and returns their number. Play can go on meanwhile."""
    count = 0
    for pk in paced(list(tournaments.values_list("pk", flat=True))):
        played = Result.objects.filter(entrant__tournament=pk)
        count += settle(played.exclude(attempt__status=Status.PLAYING))
        entrants = list(Entrant.objects.filter(tournament=pk).values_list("pk", flat=True))
        for batch in paced(batched(entrants, _BATCH)):
            update_totals(batch)
    return count


def set_voided(attempt: Attempt, voided: bool) -> None:
    """The deal stays spent, and adds nothing to the entrant's totals."""
    result = Result.objects.filter(attempt=attempt).exclude(attempt__status=Status.PLAYING)
    with transaction.atomic():
        if not _lock(list(result.values_list("entrant", flat=True))):
            raise invalid("id", "Only a game that has ended has a result to void.")
        Attempt.objects.filter(pk=attempt.pk).update(voided=voided)
        settle(result)


def set_hold(win: Attempt, hold: Hold | None) -> None:
    """With its player locked. A held win adds nothing to the totals, as if it were voided."""
    result = Result.objects.filter(attempt=win)
    _lock(list(result.values_list("entrant", flat=True)))
    Attempt.objects.filter(pk=win.pk).update(hold=hold)
    if win.hold == Hold.PENDING:
        # Every win comes this way, so its replay waits for the commit, or else for the sweep.
        result.update(status=Status.PLAYING)
        transaction.on_commit(lambda: settle(result))
    else:
        settle(result)


def settle(results: QuerySet[Result]) -> int:
    """Records the figures of ended games, and returns their number. Safe to run twice at once."""
    ids = list(results.values_list("pk", flat=True))
    for some in paced(batched(ids, _BATCH)):
        batch = Result.objects.filter(pk__in=some)
        rows = list(batch.select_related("attempt__deal", "entrant__tournament"))
        logs = actions_of([result.pk for result in rows])
        for result in rows:
            _replay_result(result, logs.get(result.pk, []))
        with transaction.atomic():
            _lock(list(batch.values_list("entrant", flat=True)))
            # Read only now: a voiding, a hold or a merge may have come during the replays.
            current = list(batch.values_list("pk", "entrant", _IS_STRUCK_OFF, *_FIGURES))
            struck_off = {pk for pk, _, is_struck_off, *_ in current if is_struck_off}
            stored = {pk: tuple(figures) for pk, _, _, *figures in current}
            for result in rows:
                result.counts &= result.pk not in struck_off
            changed = [result for result in rows if _figures_of(result) != stored.get(result.pk)]
            Result.objects.bulk_update(changed, _FIGURES)
            update_totals({entrant for _, entrant, *_ in current})
    return len(ids)


def _replay_result(result: Result, log: list[str]) -> None:
    """Takes the figures from a replay of the log, not from the attempt's stored totals."""
    attempt = result.attempt
    assert attempt.ended_at
    result.status, result.ended_at = attempt.status, attempt.ended_at
    result.elapsed_ms = attempt.elapsed_ms(attempt.ended_at)
    try:
        outcome = replay(attempt.deal.rules, attempt.deal.start, map(parse_action, log))
        board, line = outcome.board, outcome.line
    except (BadNotation, IllegalMove) as error:
        logger.error("Attempt %s does not count, as its log fails: %s", attempt.id, error)
        result.counts, result.moves, result.home = False, 0, 0
        return
    result.moves, result.home = len(line), board.cards_home
    is_fair = League(result.entrant.tournament.league).allows_win_in(result.elapsed_ms)
    result.counts = attempt.status != Status.WON or (board.is_won and is_fair)


def _lock(entrant_ids: Collection[int]) -> list[Entrant]:
    entrants = Entrant.objects.filter(pk__in=entrant_ids).select_related("tournament")
    return list(entrants.order_by("pk").select_for_update(no_key=True, of=["self"]))


@transaction.atomic(savepoint=False)
def update_totals(entrant_ids: Collection[int]) -> None:
    entrants = _lock(entrant_ids)
    counted = Result.objects.filter(entrant__in=entrant_ids, counts=True)
    counted, won = counted.exclude(status=Status.PLAYING), Q(status=Status.WON)
    sums = counted.values_list("entrant").annotate(
        wins=Count("pk", filter=won),
        elapsed_on_wins=Sum("elapsed_ms", filter=won, default=0),
        moves_on_wins=Sum("moves", filter=won, default=0),
        cards_home=Sum("home", default=0),
    )
    totals = {entrant_id: figures for entrant_id, *figures in sums}
    stored = {entrant.pk: _totals_of(entrant) for entrant in entrants}
    for entrant in entrants:
        figures = totals.get(entrant.pk, [0, 0, 0, 0])
        entrant.wins, entrant.elapsed_ms, entrant.moves, entrant.home = figures
        spent = entrant.elapsed_ms if entrant.tournament.metric == Metric.TIME else entrant.moves
        entrant.score = score_of(entrant.wins, spent, entrant.home)
    changed = [entrant for entrant in entrants if _totals_of(entrant) != stored[entrant.pk]]
    Entrant.objects.bulk_update(changed, _TOTALS, batch_size=_BATCH)
    if in_rounds := [entrant.pk for entrant in changed if entrant.tournament.is_round]:
        amendments.record(Entrant.objects.filter(pk__in=in_rounds))
    for pk in {entrant.tournament_id for entrant in entrants}:
        news.changed(pk)
