"""The text of each page's link preview. None holds a card, a live seed or a private name."""

from collections.abc import Iterable
from datetime import date, datetime
from typing import NamedTuple
from zoneinfo import ZoneInfo

from django.core.signing import Signer
from django.template.defaultfilters import pluralize
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.replies import player_json
from accounts.text import isolated
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from games.models import Attempt, Mode, Status
from pages.filters import short_duration, span
from races.models import Phase as RacePhase
from races.models import Race
from races.replies import identity_json
from tournaments.models import Phase, Tournament

PICTURES = "pages.previews"


class Preview(NamedTuple):
    title: str
    description: str
    # The picture's lines are the site's own words, never a player's: they outlive a rename.
    picture: tuple[str, ...]

    @property
    def picture_path(self) -> str:
        """Holds the lines, signed, so the picture is drawn from nothing else."""
        return reverse("preview", args=[Signer(salt=PICTURES).sign_object(self.picture)])


HOME = Preview(
    "FaceUp: daily solitaire",
    "Daily solitaire, the same winnable deal for everyone. No adverts, no sign-up.",
    ("Daily solitaire", "Same cards for all.", "One deal a day in each game"),
)
PRIVATE_CLUB = Preview(
    "A private solitaire club",
    "Its standings and tournaments are for its members.",
    ("Solitaire club", "Members only", "Daily standings, and tournaments"),
)
PRIVATE_TOURNAMENT = Preview(
    "A private solitaire tournament",
    "It is for the members of its club.",
    ("Tournament", "Members only", "The same fresh deals for all"),
)
PRIVATE_SEASON = Preview(
    "A private solitaire league",
    "Its rounds and its table are for the members of its club.",
    ("Season", "Members only", "Rounds, a table and a champion"),
)


def of_daily(game: Game, day: date) -> Preview:
    return Preview(
        f"{game.name} daily, {_day(day)}",
        f"The same winnable deal of {game.name} for everyone. No adverts, no sign-up.",
        ("Daily deal", game.name, _day(day)),
    )


def of_practice(game: Game) -> Preview:
    return Preview(
        f"Play {game.name}",
        f"A deal of {game.name} to practise on, with undo and hints. No adverts, no sign-up.",
        ("Practice", game.name, "With undo and hints"),
    )


def of_section(name: str, description: str, game: Game | None = None) -> Preview:
    lines = (name, game.name, "") if game else ("Solitaire", name, "")
    return Preview(f"{game.name}: {name.lower()}" if game else name, description, lines)


def of_result(win: Attempt, now: datetime) -> Preview:
    game, time = win.deal.rules.name, short_duration(win.elapsed_ms(now))
    deal = f"{game}, {_day(win.date)}" if win.date else game
    return Preview(
        f"{isolated(player_json(win.player)['name'])} won {game} in {time}",
        f"{deal}: {_score(win, now)}. Can you beat it on the same cards?",
        (deal, f"Beat {time}", _moves(win) + _caveat(win)),
    )


def of_loss(daily: Attempt) -> Preview:
    game, count = daily.deal.rules.name, daily.cards_home
    deal = f"{game}, {_day(daily.date)}" if daily.date else game
    named = {"name": isolated(player_json(daily.player)["name"]), "game": game, "count": count}
    title = ngettext(
        "%(name)s got %(count)d card home in %(game)s",
        "%(name)s got %(count)d cards home in %(game)s",
        count,
    )
    return Preview(
        title % named,
        _("%(deal)s. It can be won. Can you get all 52 home?") % {"deal": deal},
        (deal, _("%(count)d of 52 home") % named, _("Can you finish it?")),
    )


def of_replay(attempt: Attempt, now: datetime) -> Preview:
    game, score = attempt.deal.rules.name, _score(attempt, now)
    name = isolated(player_json(attempt.player)["name"])
    if attempt.mode == Mode.TOURNAMENT:
        name = "an entrant"  # a club's membership is private
    return Preview(
        f"{game}, played by {name}",
        f"{score.capitalize()}. Watch it move by move, or take over from any point.",
        ("Replay", game, score.capitalize()),
    )


def of_par_line(game: Game, day: date, par: int) -> Preview:
    return Preview(
        f"{game.name} par line, {_day(day)}",
        f"Watch the solver win the day's deal in {par} moves.",
        ("Par line", game.name, f"{_day(day)}, in {par} moves"),
    )


def of_race(race: Race, now: datetime) -> Preview:
    game, names = GAMES[race.game].name, _listed(_racer_names(race))
    match race.phase(now):
        case RacePhase.WAITING if race.admits(None):
            call, about = "Take a seat", f"Race {names or 'a friend'} on one fresh deal."
        case RacePhase.WAITING:
            call, about = "Starting soon", "A race on one fresh deal. Watch it live."
        case RacePhase.FINISHED:
            call, about = "See who won", f"{names} raced on one deal. See the places and replays."
        case RacePhase.CANCELLED:
            call, about = "Called off", "This race was called off. Start another."
        case _:
            call, about = "On now", f"{names} are racing on one deal. Watch it live."
    return Preview(f"{game} race: {call.lower()}", about, ("Race", game, call))


def of_invitation(club_name: str, size: int) -> Preview:
    """Only what the link's holder may see anyway."""
    members = f"{size} member{pluralize(size)}"
    return Preview(
        f"Join {isolated(club_name)}",
        f"A solitaire club of {members}, with daily deals and tournaments. No account needed.",
        ("Solitaire club", "You are invited", members),
    )


def of_tournament(tournament: Tournament, now: datetime, verdict: str = "") -> Preview:
    if tournament.club_id:
        return PRIVATE_TOURNAMENT
    game, count = tournament.rules.name, tournament.deal_count
    deals, length = f"{count} deal{pluralize(count)}", span(tournament.duration)
    match tournament.phase(now):
        case Phase.CANCELLED:
            about = "This solitaire tournament was cancelled."
        case Phase.FINISHED:
            about = f"{verdict} See the results of this solitaire tournament.".strip()
        case _:
            about = (
                f"A solitaire tournament: {deals} of {game} in {length}, "
                f"from {local_start(tournament)}. Nobody needs an account."
            )
    return Preview(tournament.name, about, ("Tournament", game, f"{deals} in {length}"))


def local_start(tournament: Tournament) -> str:
    start = tournament.starts_at.astimezone(ZoneInfo(tournament.time_zone))
    return start.strftime("%a %d %b %Y, %H:%M %Z")


def _racer_names(race: Race) -> Iterable[str]:
    for racer in map(identity_json, race.lineup):
        yield "a ghost" if racer["kind"] == "ghost" else isolated(racer["player"]["name"])


def _listed(names: Iterable[str]) -> str:
    *most, last = [*names] or [""]
    return f"{', '.join(most)} and {last}" if most else last


def _score(attempt: Attempt, now: datetime) -> str:
    if attempt.status != Status.WON:
        return f"not won, after {_moves(attempt)}"
    return (
        f"won in {short_duration(attempt.elapsed_ms(now))} and {_moves(attempt)}{_caveat(attempt)}"
    )


def _caveat(attempt: Attempt) -> str:
    if attempt.assisted:
        return ", with help"
    if attempt.date and not attempt.first:
        return ", not a first try"
    return ", with a pause" if attempt.pauses else ""


def _moves(attempt: Attempt) -> str:
    return f"{attempt.moves} move{pluralize(attempt.moves)}"


def _day(day: date) -> str:
    return f"{day.day} {day:%B %Y}"
