"""`faceup bot season`. Stopped and run again, it carries on where it was."""

from urllib.parse import urlsplit

from faceup_client import Client, Profile, Season
from faceup_client.calls import OVER
from faceup_lab.bot_tournament import join_the_club, local_time, play_deals
from faceup_lab.bots.online import OnlineBot
from faceup_lab.errors import CannotPlay, require_known
from faceup_lab.terminal import say


def play_season(client: Client, me: Profile, bot: OnlineBot, link: str) -> None:
    season = _choose(client, link, "bots" if me.bot else "humans")
    say(f"Playing {season.name} at {season.url}")
    for each in client.season_rounds(season):
        require_known(each.game)
        if each.entry and each.entry.status == "removed":
            say(f"An organiser has removed this bot from round {each.round}.")
            continue
        say(f"Round {each.round}: {local_time(each.starts_at)} to {local_time(each.ends_at)}.")
        play_deals(client, bot, each)
    if client.season(season.id).status == "cancelled":
        raise CannotPlay("the season was cancelled")
    if row := client.season_standing(season):
        say(f"The season is over. Rank {row.rank}, with {row.points} points.")
    else:
        say("The season is over, and this bot is not in its table.")


def _choose(client: Client, link: str, league: str) -> Season:
    """A club's invitation leads to its first season that is on or to come."""
    if urlsplit(link.strip()).path.startswith("/join/"):
        club = join_the_club(client, link)
        coming = [s for s in client.seasons(club) if s.status not in OVER and s.league == league]
        if not coming:
            raise CannotPlay(f"{club.name} has no season for {league} that is on or to come")
        return coming[-1]
    season = client.season(link)
    if season.league != league:
        raise CannotPlay(f"that season is for {season.league} only")
    return season
