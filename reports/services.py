"""Making a report, and what the host can do about one."""

from django.db import transaction
from django.db.models import F

from accounts.look_alikes import is_respelling
from accounts.models import Player
from accounts.services import players
from clubs.models import Club
from common import clock
from common.errors import invalid
from games.models import Attempt, Mode
from leaderboards.services import moderation
from races.models import Race
from races.services import ratings
from reports import limits, selectors
from reports.models import Outcome, Report, Subject
from tournaments import news
from tournaments.models import Season, Tournament
from tournaments.services import locks, results


@transaction.atomic
def make(reporter: Player, subject: Subject, note: str, address: str) -> tuple[Report, bool]:
    """Returns the report, and whether it is new. A repeated report only replaces the note."""
    if subject == reporter:
        raise invalid("player", "This is your own name. You can change it on your profile.")
    players.lock(reporter.id)
    about = Report.about(subject)
    if earlier := selectors.waiting().filter(reporter=reporter, **about).first():
        earlier.note = note or earlier.note
        earlier.save(update_fields=["note"])
        return earlier, False
    limits.REPORTS.spend(reporter.id)
    limits.REPORTS_BY_ADDRESS.spend(address)
    return Report.objects.create(reporter=reporter, note=note, **about), True


def close(report_id: str, outcome: Outcome) -> None:
    """Closes every open report of the same thing. Upholding replaces a name or voids a result.

    Not atomic, since voiding may take many transactions. If interrupted, the report stays open.
    """
    report = Report.objects.filter(pk=report_id).first()
    if report is None or report.outcome == outcome:
        return
    if report.outcome:
        message = f"It was {report.outcome} already. To change that, edit what was reported."
        raise invalid("id", message)
    if outcome is Outcome.UPHELD and not report.new_name:
        _uphold(report.subject)
    of_subject = selectors.waiting().filter(**{report.kind: report.subject})
    same = [each.pk for each in of_subject if is_respelling(each.name, report.name)]
    of_subject.filter(pk__in=same).update(outcome=outcome, closed_at=clock.now())


def _uphold(subject: Subject) -> None:
    match subject:
        case Player():
            players.replace_and_lock_name(subject)
        case Club():
            Club.objects.filter(pk=subject.pk).update(name="Solitaire club", name_locked=True)
        case Tournament():
            _replace_name_in_series(subject)
        case Race():
            ratings.set_voided(subject, True)
        case Attempt() if subject.mode == Mode.TOURNAMENT:
            results.set_voided(subject, True)
        case Attempt():
            moderation.set_voided(subject, True)


@transaction.atomic
def _replace_name_in_series(tournament: Tournament) -> None:
    season = locks.season_of(tournament)
    series = season.rounds.all() if season else Tournament.objects.filter(pk=tournament.pk)
    named = series.filter(pk__in=locks.all_of(series)).values_list("pk", "name")
    ids = [pk for pk, name in named if is_respelling(name, tournament.name)]
    renamed = {"name": "Solitaire tournament", "name_locked": True, "revision": F("revision") + 1}
    series.filter(pk__in=ids).update(**renamed)
    if season and is_respelling(season.name, tournament.name):
        Season.objects.filter(pk=season.pk).update(**renamed)
    for each in ids:
        news.changed(each)
