"""Reads of clubs and their members."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Case, Count, Q, QuerySet, When

from accounts.models import Player
from clubs.codes import code_in
from clubs.models import ADMIN_ROLES, MEMBER_ROLES, Club, Membership, Role
from common.errors import Code, Refusal


def no_such_club() -> Refusal:
    return Refusal(Code.NOT_FOUND, "You are in no club with this id.")


def no_such_code() -> Refusal:
    return Refusal(
        Code.NOT_FOUND,
        "No club has this code. It may have been replaced or cut short: ask for a new link.",
    )


def members() -> QuerySet[Membership]:
    """The memberships of all clubs, without requests and bans."""
    return Membership.objects.filter(role__in=MEMBER_ROLES)


def member_ids(club_id: str) -> QuerySet[Membership, str]:
    return members().filter(club=club_id).values_list("player", flat=True)


def membership_of(player: Player | None, club_id: str) -> Membership:
    """To anyone who is not in it, a club does not exist."""
    found = player and members().filter(player=player, club=club_id).select_related("club").first()
    if not found:
        raise no_such_club()
    return found


def admin_of(player: Player | None, club_id: str) -> Membership:
    own = membership_of(player, club_id)
    if not own.is_admin:
        raise Refusal(Code.FORBIDDEN, "Only the club's owner and admins can do this.")
    return own


def joined_or_asked(player: Player) -> QuerySet[Membership]:
    own = player.memberships.exclude(role=Role.BANNED)
    return own.select_related("club").order_by("since", "pk")


class ClubSummary(NamedTuple):
    id: str
    name: str
    game: str | None
    is_admin: bool
    waiting: int  # requests that the player could answer


def club_summaries(player: Player) -> list[ClubSummary]:
    """The player's clubs, in the order of joining."""
    own = members().filter(player=player).order_by("since", "pk")
    clubs = list(own.values_list("club", "club__name", "club__game", "role"))
    managed = [club_id for club_id, *_, role in clubs if role in ADMIN_ROLES]
    waiting = Counter[str]()
    if managed:
        requests = Membership.objects.filter(club__in=managed, role=Role.PENDING)
        waiting.update(dict(requests.values_list("club").annotate(Count("pk"))))
    return [ClubSummary(pk, name, game, pk in managed, waiting[pk]) for pk, name, game, _ in clubs]


def roster(club_id: str, roles: Iterable[Role]) -> QuerySet[Membership]:
    """In the order of the roles given, and within each the longest-standing first."""
    order = {role: When(role=role, then=place) for place, role in enumerate(roles)}
    rows = Membership.objects.filter(club=club_id, role__in=list(order)).select_related("player")
    return rows.order_by(Case(*order.values()), "since", "pk")


def bot_count(club_id: str) -> int:
    return members().filter(club=club_id, player__bot=True).count()


def heir_of(club_id: str) -> Membership | None:
    return roster(club_id, [Role.ADMIN, Role.MEMBER]).first()


def club_with_code(pasted: str) -> Club:
    club = Club.objects.filter(code=code_in(pasted)).first()
    if club is None:
        raise no_such_code()
    return club


class Headcount(NamedTuple):
    size: int = 0
    waiting: int = 0


def headcounts(club_ids: list[str]) -> dict[str, Headcount]:
    counted = (
        Membership.objects.filter(club__in=club_ids)
        .values("club")
        .annotate(
            size=Count("pk", filter=Q(role__in=MEMBER_ROLES)),
            waiting=Count("pk", filter=Q(role=Role.PENDING)),
        )
    )
    found = {row["club"]: Headcount(row["size"], row["waiting"]) for row in counted}
    return dict.fromkeys(club_ids, Headcount()) | found


def headcount(club_id: str) -> Headcount:
    return headcounts([club_id])[club_id]
