"""Creating a tournament along with its club, its creator's name and their entry: all, or none."""

from collections.abc import Mapping
from typing import Any

from django.db import transaction

from accounts.models import Player
from clubs import limits as club_limits
from clubs.services import organising as club_organising
from common.errors import invalid
from tournaments.models import Tournament
from tournaments.services import entries, naming, organising


@transaction.atomic
def launch(creator: Player, terms: Mapping[str, Any], address: str) -> Tournament:
    """`terms` are a NewTournament."""
    naming.rename(creator, terms["player_name"])
    if terms["new_club"]:
        terms = {**terms, "club": _new_club(creator, terms)}
    tournament = organising.create(creator, terms, address)
    if terms["join"]:
        entries.join(creator, tournament.id, address)
    return tournament


def _new_club(owner: Player, terms: Mapping[str, Any]) -> str:
    if terms["club"]:
        raise invalid("new_club", "Give club or new_club, but not both.")
    club_limits.NEW_CLUBS.spend(owner.id)
    with naming.as_field("new_club"):
        own = club_organising.create(owner, terms["new_club"], approval=terms["new_club_approval"])
    return own.club_id
