"""Clubs and their members, as the API and the pages give them."""

from collections.abc import Iterable
from datetime import datetime
from typing import TypedDict

from accounts.models import Player
from accounts.profile import in_export
from accounts.replies import PlayerJson, player_json
from clubs import codes, selectors
from clubs.models import Club, Membership, Role
from clubs.standings import Place, Record
from common import clock


class NamedClubJson(TypedDict):
    id: str
    name: str


class JoinedClubJson(NamedClubJson):
    role: Role
    """Yours."""


def joined_json(own: Membership) -> JoinedClubJson:
    return {"id": own.club.id, "name": own.club.name, "role": Role(own.role)}


class ClubJson(JoinedClubJson):
    url: str
    """Its page, which only members can open."""
    approval: bool
    game: str | None
    """Its daily leads for the members, while it is offered. Null follows the featured game."""
    size: int
    """How many members it has."""
    waiting: int | None
    """How many ask to join. Null except for admins."""
    code: str | None
    """Null except for admins."""
    invitation_url: str | None
    """The link that holds the code. Null except for admins."""
    calendar_url: str
    """Its tournaments as an iCalendar feed, which needs no sign-in and ends when you leave."""
    created_at: clock.IsoTime


def club_json(own: Membership, site: str, counted: selectors.Headcount | None = None) -> ClubJson:
    club, counted = own.club, counted or selectors.headcount(own.club_id)
    return {
        **joined_json(own),
        "url": f"{site}/clubs/{club.id}",
        "approval": club.approval,
        "game": club.game,
        "size": counted.size,
        "waiting": counted.waiting if own.is_admin else None,
        "code": club.code if own.is_admin else None,
        "invitation_url": codes.link_to(club.code, site) if own.is_admin else None,
        "calendar_url": f"{site}/calendars/{own.calendar_key}.ics",
        "created_at": clock.iso(club.created_at),
    }


class OwnClubsJson(TypedDict):
    next: str | None
    """Always null, as they all fit on one page."""
    results: list[ClubJson]
    pending: list[JoinedClubJson]
    """Those that have yet to admit you."""


def own_clubs_json(player: Player, site: str) -> OwnClubsJson:
    own = list(selectors.joined_or_asked(player))
    counts = selectors.headcounts([each.club_id for each in own])
    clubs = (club_json(each, site, counts[each.club_id]) for each in own if each.is_member)
    return {
        "next": None,
        "results": list(clubs),
        "pending": [joined_json(each) for each in own if not each.is_member],
    }


class InvitationJson(TypedDict):
    name: str
    size: int


def invitation_json(club: Club) -> InvitationJson:
    return {"name": club.name, "size": selectors.headcount(club.id).size}


class MemberJson(TypedDict):
    player: PlayerJson
    role: Role
    since: clock.IsoTime
    """When they were admitted, or else asked or were banned."""


def member_json(membership: Membership) -> MemberJson:
    return {
        "player": player_json(membership.player),
        "role": Role(membership.role),
        "since": clock.iso(membership.since),
    }


class ClubPlaceJson(TypedDict):
    club: NamedClubJson
    rank: int
    count: int
    """How many of its members are on the leaderboard."""


def places_json(places: Iterable[Place]) -> list[ClubPlaceJson]:
    return [
        {"club": {"id": club.id, "name": club.name}, "rank": rank, "count": among}
        for club, rank, among in places
    ]


class HeadToHeadJson(TypedDict):
    player: PlayerJson
    won: int
    """Days on which you did better than they did."""
    lost: int
    tied: int


def records_json(records: Iterable[Record]) -> list[HeadToHeadJson]:
    return [
        {"player": player_json(rival), "won": won, "lost": lost, "tied": tied}
        for rival, won, lost, tied in records
    ]


class ExportedMembershipJson(TypedDict):
    club: str
    name: str | None
    """Null where you are banned."""
    role: Role
    since: clock.IsoTime


class _Clubs(TypedDict):
    clubs: list[ExportedMembershipJson]


@in_export
def _clubs_json(player: Player, now: datetime) -> _Clubs:
    return {
        "clubs": [
            {
                "club": each.club_id,
                "name": None if each.role == Role.BANNED else each.club.name,
                "role": Role(each.role),
                "since": clock.iso(each.since),
            }
            for each in player.memberships.select_related("club").order_by("since", "pk")
        ]
    }
