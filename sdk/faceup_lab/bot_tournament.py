"""`faceup bot tournament`. Stopped and run again, it carries on where it was."""

import argparse
import time
from datetime import datetime
from itertools import count
from urllib.parse import urlsplit

from faceup_client import Attempt, Client, ClubName, Tournament
from faceup_lab.bots.online import OnlineBot
from faceup_lab.errors import CannotPlay, require_known
from faceup_lab.terminal import say

DEALS, MINUTES = 10, 20
_ADMISSION_POLL_S = 2


def play_tournament(client: Client, bot: OnlineBot, options: argparse.Namespace) -> None:
    tournament = _choose(client, options)
    require_known(tournament.game)
    if tournament.entry is None or tournament.status in ("scheduled", "running"):
        tournament = client.join_tournament(tournament)
        say(f"Entered {tournament.name} at {tournament.url}")
        if tournament.status == "scheduled":
            say(f"Waiting for the start, at {local_time(tournament.starts_at)}.")
        tournament = play_deals(client, bot, tournament)
    if tournament.status == "cancelled":
        raise CannotPlay("the tournament was cancelled")
    if row := client.tournament_standing(tournament):
        totals = f" in {row.moves} moves and {row.elapsed_ms / 1000:.2f} s" if row.wins else ""
        say(f"Won {row.wins} of {tournament.deals}{totals}.")
        is_final = tournament.status == "finished"
        until = "" if is_final else f" so far. It ends at {local_time(tournament.ends_at)}"
        say(f"Rank {row.rank} of {tournament.entrants}{until}.")


def play_deals(client: Client, bot: OnlineBot, tournament: Tournament) -> Tournament:
    entry = tournament.entry
    numbers = count(entry.started + (entry.attempt is None) if entry else 1)

    def report(game: Attempt) -> None:
        figures = f" in {game.moves} moves and {game.elapsed_ms / 1000:.2f} s"
        say(f"  Deal {next(numbers)}: {game.status}{figures if game.status == 'won' else ''}")

    bot.warm_up(tournament.game)
    return client.play_tournament(tournament, bot, on_game=report)


def _choose(client: Client, options: argparse.Namespace) -> Tournament:
    if options.invite:
        return client.create_tournament(
            "A match between bots",
            options.game,
            deals=DEALS if options.deals is None else options.deals,
            duration_s=60 * (MINUTES if options.minutes is None else options.minutes),
        )
    if options.join is None:
        return _next_listed(client, options.game)
    if urlsplit(options.join.strip()).path.startswith("/join/"):
        if "tournament=" not in urlsplit(options.join).query:
            raise CannotPlay("that link is to a club. Use the one on the tournament's own page")
        join_the_club(client, options.join)
    tournament = client.tournament(options.join)
    if options.game not in (None, tournament.game):
        raise CannotPlay(f"that tournament is of {tournament.game}, not {options.game}")
    return tournament


def _next_listed(client: Client, game: str | None) -> Tournament:
    """The first of the site's own tournaments in which the bot has a deal left to play."""
    for each in client.tournaments():
        is_done = each.entry and each.entry.started == each.deals and not each.entry.attempt
        is_open = each.listed and each.status in ("scheduled", "running")
        if is_open and not is_done and game in (None, each.game):
            return each
    of_game = f" of {game}" if game else ""
    raise CannotPlay(f"the site has no tournament{of_game} left to play. Try --invite or --join")


def join_the_club(client: Client, invitation: str) -> ClubName:
    club = client.join_club(invitation)
    if club.role == "pending":
        say(f"Waiting for an admin of {club.name} to admit this bot.")
    while club.role == "pending":
        time.sleep(_ADMISSION_POLL_S)
        # Not by joining again, which would renew a request that was declined.
        if (latest := {each.id: each for each in client.clubs()}.get(club.id)) is None:
            raise CannotPlay(f"{club.name} did not admit this bot")
        club = latest
    return club


def local_time(moment: datetime) -> str:
    return f"{moment.astimezone():%H:%M %Z on %Y-%m-%d}"
