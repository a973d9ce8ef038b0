"""Everything that is said in a club's chat. Each function returns None if there is nothing to say.

A post is written as it is sent, from the standings that every member sees. So it tells of no held
win, and names no player who has been hidden or deleted meanwhile.
"""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils import dateformat
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from chat.formats import Message, inert
from clubs.models import Club
from clubs.today import day_in
from common import clock
from games.models import League
from leaderboards.scoring import Metric
from tournaments.models import Entrant, Every, Season, Tournament
from tournaments.season_table import Row, Table
from tournaments.selectors import Standing, Standings

_PODIUM_RANKS = 3
_PODIUM_ROWS = 5  # with ties
_TABLE_ROWS = 10
_MORNING_GAMES = 3
# After this many unplayed rounds in a row, a season's openings are not posted until somebody plays.
_UNPLAYED_ROUNDS = 3
# Any member can start a tournament or a season, and should not be able to flood the chat that way.
_OPENINGS_AN_HOUR = 5


def test(club: Club, site: str) -> Message:
    line = _("This is a test from FaceUp. The rounds and results of %(club)s will be posted here.")
    return Message([line % {"club": inert(club.name)}], f"{site}/clubs/{club.pk}")


def opening(tournament: Tournament, site: str) -> Message | None:
    if _is_abandoned(tournament) if tournament.number > 1 else _is_one_of_a_flood(tournament):
        return None
    if tournament.season:
        headline = _("Round %(number)d of %(name)s is open.")
    else:
        headline = _("The tournament %(name)s is open.")
    terms = ngettext(
        "Play %(deals)d deal of %(game)s by %(end)s.",
        "Play %(deals)d deals of %(game)s by %(end)s.",
        tournament.deal_count,
    )
    values = _values(tournament)
    return Message([headline % values, terms % values], _link_to(tournament, site))


def last_call(tournament: Tournament, site: str) -> Message | None:
    if not (count := _players(tournament.entrants.all()).count()):
        return None
    if tournament.season:
        headline = _("Last call: round %(number)d of %(name)s closes at %(end)s.")
    else:
        headline = _("Last call: the tournament %(name)s closes at %(end)s.")
    so_far = ngettext(
        "So far %(count)d member has played.", "So far %(count)d members have played.", count
    )
    lines = [headline % _values(tournament), so_far % {"count": count}]
    return Message(lines, _link_to(tournament, site))


def podium(tournament: Tournament, site: str) -> Message | None:
    if not _players(tournament.entrants.all()).exists():
        return None
    season = tournament.season
    if season:
        headline = _("Round %(number)d of %(name)s is over.")
    else:
        headline = _("The tournament %(name)s is over.")
    # Only those with something to show: a row of nothing would point to a held win.
    best = [each for each in Standings(tournament).page(0, _PODIUM_ROWS) if each.entrant.home]
    places = [_place(each, tournament) for each in best if (each.rank or 0) <= _PODIUM_RANKS]
    lines = [headline % _values(tournament), *places]
    if season is None:
        return Message(lines, _link_to(tournament, site))
    table = map(_table_row, Table(season).page(0, _TABLE_ROWS))
    return Message([*lines, "", _("The season's table is now:"), *table], _link_to(season, site))


def champion(season: Season, site: str) -> Message | None:
    if not (champions := Table(season).champions(clock.now())):
        return None
    if len(champions) == 1:
        line = ngettext(
            "%(player)s is the champion of %(name)s, with %(points)d point.",
            "%(player)s is the champion of %(name)s, with %(points)d points.",
            champions[0].points,
        )
    else:
        line = ngettext(
            "%(player)s is a joint champion of %(name)s, with %(points)d point.",
            "%(player)s is a joint champion of %(name)s, with %(points)d points.",
            champions[0].points,
        )
    lines = [
        line % {"player": inert(row.player.name), "name": inert(season.name), "points": row.points}
        for row in champions[:_TABLE_ROWS]
    ]
    return Message(lines, _link_to(season, site))


def morning_note(club: Club, day: date, site: str) -> Message | None:
    played = day_in(club.pk, day, League.HUMANS).played
    lines = []
    for game in sorted(played, key=lambda game: -len(played[game]))[:_MORNING_GAMES]:
        count = len(played[game])
        headline = ngettext(
            "%(count)d member played the %(game)s daily of %(day)s.",
            "%(count)d members played the %(game)s daily of %(day)s.",
            count,
        )
        values = {"count": count, "game": game.name, "day": dateformat.format(day, "j M Y")}
        lines += ["", headline % values]
        lines += [
            _("%(rank)d. %(player)s won in %(time)s.")
            % {"rank": rank, "player": inert(name), "time": clock.stopwatch(elapsed_ms or 0)}
            for _id, name, _status, rank, elapsed_ms in played[game][:_PODIUM_ROWS]
            if rank and rank <= _PODIUM_RANKS
        ]
    return Message(lines[1:], f"{site}/clubs/{club.pk}") if lines else None


def _place(standing: Standing, tournament: Tournament) -> str:
    entrant = standing.entrant
    if not entrant.wins:
        line = ngettext(
            "%(rank)d. %(player)s got %(home)d card home.",
            "%(rank)d. %(player)s got %(home)d cards home.",
            entrant.home,
        )
    elif tournament.metric == Metric.TIME:
        line = ngettext(
            "%(rank)d. %(player)s won %(wins)d deal in %(time)s.",
            "%(rank)d. %(player)s won %(wins)d deals in %(time)s.",
            entrant.wins,
        )
    else:
        line = ngettext(
            "%(rank)d. %(player)s won %(wins)d deal in %(moves)d moves.",
            "%(rank)d. %(player)s won %(wins)d deals in %(moves)d moves.",
            entrant.wins,
        )
    return line % {
        "rank": standing.rank,
        "player": inert(entrant.player.name),
        "home": entrant.home,
        "wins": entrant.wins,
        "moves": entrant.moves,
        "time": clock.stopwatch(entrant.elapsed_ms),
    }


def _table_row(row: Row) -> str:
    line = ngettext(
        "%(rank)d. %(player)s has %(points)d point.",
        "%(rank)d. %(player)s has %(points)d points.",
        row.points,
    )
    return line % {"rank": row.rank, "player": inert(row.player.name), "points": row.points}


def _values(tournament: Tournament) -> dict[str, object]:
    end = tournament.ends_at.astimezone(ZoneInfo(tournament.time_zone))
    return {
        "name": inert((tournament.season or tournament).name),
        "number": tournament.number,
        "deals": tournament.deal_count,
        "game": tournament.rules.name,
        # Translators: a time, in Django's date format.
        "end": dateformat.format(end, _(r"H:i e \o\n D j M")),
    }


def _link_to(subject: Tournament | Season, site: str) -> str:
    section = "seasons" if isinstance(subject, Season) else "tournaments"
    return f"{site}/{section}/{subject.pk}"


def _players(entrants: QuerySet[Entrant]) -> QuerySet[Entrant]:
    return entrants.filter(is_ranked=True, results__isnull=False).distinct()


def _is_abandoned(round: Tournament) -> bool:
    season, is_monday = round.season, datetime.fromisoformat(round.local_start).weekday() == 0
    # Three days may be only a holiday, after which nobody would hear of the season again.
    if season and season.ends_at and season.every != Every.WEEK and is_monday:
        return False
    latest = Entrant.objects.filter(
        tournament__season=round.season_id, tournament__number__gte=round.number - _UNPLAYED_ROUNDS
    )
    return round.number > _UNPLAYED_ROUNDS and not _players(latest).exists()


def _is_one_of_a_flood(tournament: Tournament) -> bool:
    start = tournament.starts_at
    recent = Tournament.objects.filter(
        club=tournament.club_id, starts_at__range=(start - timedelta(hours=1), start)
    )
    return recent.count() > _OPENINGS_AN_HOUR
