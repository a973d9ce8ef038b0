from collections.abc import Iterable

from django.urls import path
from rest_framework.permissions import AllowAny
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import caller
from accounts.models import Player
from clubs import inputs, limits, replies, selectors, standings
from clubs.models import MEMBER_ROLES, Role
from clubs.replies import ClubJson, MemberJson
from clubs.services import departures, joining, organising, roles
from common.errors import Code
from common.http.origins import site_of
from common.http.paging import ListJson, PageJson, PageQuery, list_json, page_json
from common.http.replies import Created, NoContent, Ok
from common.http.schema import EXAMPLE_ID, operation
from games import calendar
from leaderboards.inputs import LeaderboardChoice, LeaderboardQuery
from leaderboards.periods import Span, parse_period
from leaderboards.replies import LeaderboardJson, leaderboard_json
from leaderboards.selectors.ranks import chosen_key

_WRITE_ERRORS = [Code.NOT_FOUND, Code.FORBIDDEN, Code.RATE_LIMITED]


def _rate_limited_caller(request: Request) -> Player:
    player = caller(request)
    limits.CHANGES.spend(player.id)
    return player


def _roster_page(request: Request, club_id: str, shown: Iterable[Role]) -> PageJson[MemberJson]:
    query, roster = PageQuery.read_url(request), selectors.roster(club_id, shown)
    rows = roster[query["offset"] : query["offset"] + query["limit"]]
    return page_json(request, query, roster.count(), map(replies.member_json, rows))


class Clubs(APIView):
    @operation("listClubs", "List your clubs")
    def get(self, request: Request) -> Ok[replies.OwnClubsJson]:
        return Ok(replies.own_clubs_json(caller(request), site_of(request)))

    @operation(
        "createClub",
        "Create a club",
        [Code.LIMIT_REACHED, Code.RATE_LIMITED],
        body=inputs.NewClub,
        example_bodies={"With approval": {"name": "Friday night"}},
    )
    def post(self, request: Request) -> Created[ClubJson]:
        terms, player = inputs.NewClub.read(request.data), caller(request)
        limits.NEW_CLUBS.spend(player.id)
        return Created(replies.club_json(organising.create(player, **terms), site_of(request)))


class Join(APIView):
    @operation(
        "joinClub",
        "Join a club, or ask to",
        [*_WRITE_ERRORS, Code.LIMIT_REACHED],
        body=inputs.ClubCode,
        example_bodies={"By its code": {"code": EXAMPLE_ID}},
    )
    def post(self, request: Request) -> Ok[replies.JoinedClubJson]:
        """Safe to repeat. While your role is `pending`, `GET /clubs` lists it apart."""
        code, player = inputs.ClubCode.read(request.data)["code"], caller(request)
        limits.JOINS.spend(player.id)
        return Ok(replies.joined_json(joining.join(player, code)))


class Invitation(APIView):
    permission_classes = (AllowAny,)

    @operation("getInvitation", "See which club a code is for", [Code.NOT_FOUND])
    def get(self, request: Request, code: str) -> Ok[replies.InvitationJson]:
        return Ok(replies.invitation_json(selectors.club_with_code(code)))


class ClubDetail(APIView):
    @operation("getClub", "Get one of your clubs", [Code.NOT_FOUND])
    def get(self, request: Request, id: str) -> Ok[ClubJson]:
        return Ok(replies.club_json(selectors.membership_of(caller(request), id), site_of(request)))

    @operation(
        "editClub",
        "Change a club's name, approval or game",
        _WRITE_ERRORS,
        body=inputs.ClubChanges,
        example_bodies={"Open to anyone with the link": {"approval": False}},
    )
    def patch(self, request: Request, id: str) -> Ok[ClubJson]:
        """For admins. What is left out stays as it is."""
        own = organising.change(
            _rate_limited_caller(request), id, **inputs.ClubChanges.read(request.data)
        )
        return Ok(replies.club_json(own, site_of(request)))

    @operation("deleteClub", "Delete a club, with its tournaments", _WRITE_ERRORS)
    def delete(self, request: Request, id: str) -> NoContent:
        """For its owner."""
        organising.delete(_rate_limited_caller(request), id)
        return NoContent()


class NewCode(APIView):
    @operation("replaceClubCode", "Replace a club's code", _WRITE_ERRORS, takes_key=True)
    def post(self, request: Request, id: str) -> Ok[ClubJson]:
        """For admins. The old link stops working."""
        own = organising.replace_code(_rate_limited_caller(request), id)
        return Ok(replies.club_json(own, site_of(request)))


class Members(APIView):
    @operation("listMembers", "Page through a club's members", [Code.NOT_FOUND], query=PageQuery)
    def get(self, request: Request, id: str) -> Ok[PageJson[MemberJson]]:
        """By role, the longest-standing first. Only admins see those who are `pending`."""
        is_admin = selectors.membership_of(caller(request), id).is_admin
        shown = (*MEMBER_ROLES, Role.PENDING) if is_admin else MEMBER_ROLES
        return Ok(_roster_page(request, id, shown))


class MemberDetail(APIView):
    @operation(
        "setRole",
        "Admit, promote or demote a member, or hand the club over",
        [*_WRITE_ERRORS, Code.LIMIT_REACHED],
        body=inputs.NewRole,
        example_bodies={"Admit": {"role": "member"}, "Hand over": {"role": "owner"}},
    )
    def put(self, request: Request, id: str, player: str) -> Ok[MemberJson]:
        """Admins admit, and can step down. The rest is for the owner, who stays on as an admin."""
        role = Role(inputs.NewRole.read(request.data)["role"])
        return Ok(
            replies.member_json(roles.assign(_rate_limited_caller(request), id, player, role))
        )

    @operation("removeMember", "Remove a member, or leave", _WRITE_ERRORS)
    def delete(self, request: Request, id: str, player: str) -> NoContent:
        """It also declines or withdraws a request. Only the owner can remove an admin.

        When the owner leaves, the longest-standing admin, or else member, takes over.
        When the last member leaves, the club is deleted.
        """
        actor = _rate_limited_caller(request)
        if player == actor.id:
            departures.leave(actor, id)
        else:
            roles.remove(actor, id, player)
        return NoContent()


class Bans(APIView):
    @operation(
        "listBans", "Page through a club's bans", [Code.NOT_FOUND, Code.FORBIDDEN], query=PageQuery
    )
    def get(self, request: Request, id: str) -> Ok[PageJson[MemberJson]]:
        """For admins."""
        selectors.admin_of(caller(request), id)
        return Ok(_roster_page(request, id, [Role.BANNED]))


class BanDetail(APIView):
    @operation("banMember", "Remove a member or a request, and keep them out", _WRITE_ERRORS)
    def put(self, request: Request, id: str, player: str) -> Ok[MemberJson]:
        return Ok(replies.member_json(roles.ban(_rate_limited_caller(request), id, player)))

    @operation("liftBan", "Let a banned player ask to join again", _WRITE_ERRORS)
    def delete(self, request: Request, id: str, player: str) -> NoContent:
        roles.lift_ban(_rate_limited_caller(request), id, player)
        return NoContent()


class Leaderboard(APIView):
    @operation(
        "getClubLeaderboard",
        "Page through a leaderboard, cut down to a club",
        [Code.NOT_FOUND],
        query=LeaderboardQuery,
    )
    def get(self, request: Request, id: str, game: str, period: str) -> Ok[LeaderboardJson]:
        """As the site's, with its members ranked among themselves."""
        player = caller(request)
        own, query = selectors.membership_of(player, id), LeaderboardQuery.read_url(request)
        key = chosen_key(game, parse_period(period, calendar.today()).name, query)
        return Ok(leaderboard_json(request, query, standings.ranking_in(own.club_id, key), player))


class HeadToHead(APIView):
    @operation(
        "getHeadToHead",
        "Page through your records against a club's other members",
        [Code.NOT_FOUND],
        query=LeaderboardQuery,
    )
    def get(self, request: Request, id: str, game: str) -> Ok[PageJson[replies.HeadToHeadJson]]:
        """Over the dailies on which you both rank. They are in the order of the all-time board."""
        own = selectors.membership_of(caller(request), id)
        query = LeaderboardQuery.read_url(request)
        rivals = standings.rivals_of(own, chosen_key(game, Span.ALL, query))
        shown = [row.player for row in rivals.page(query["offset"], query["limit"])]
        records = standings.head_to_head(own, shown, rivals.key)
        return Ok(page_json(request, query, rivals.count(), replies.records_json(records)))


class Places(APIView):
    @operation(
        "listClubPlaces",
        "Find your rank on a leaderboard within each of your clubs",
        [Code.NOT_FOUND],
        query=LeaderboardChoice,
    )
    def get(self, request: Request, game: str, period: str) -> Ok[ListJson[replies.ClubPlaceJson]]:
        """Only those in which you are on it."""
        query = LeaderboardChoice.read_url(request)
        key = chosen_key(game, parse_period(period, calendar.today()).name, query)
        return Ok(list_json(replies.places_json(standings.places_of(caller(request), key))))


urlpatterns = [
    path("clubs", Clubs.as_view()),
    path("clubs/join", Join.as_view()),
    path("invitations/<str:code>", Invitation.as_view()),
    path("clubs/<id:id>", ClubDetail.as_view()),
    path("clubs/<id:id>/code", NewCode.as_view()),
    path("clubs/<id:id>/members", Members.as_view()),
    path("clubs/<id:id>/members/<id:player>", MemberDetail.as_view()),
    path("clubs/<id:id>/bans", Bans.as_view()),
    path("clubs/<id:id>/bans/<id:player>", BanDetail.as_view()),
    path("clubs/<id:id>/leaderboards/<str:game>/<str:period>", Leaderboard.as_view()),
    path("clubs/<id:id>/head-to-head/<str:game>", HeadToHead.as_view()),
    path("leaderboards/<str:game>/<str:period>/clubs", Places.as_view()),
]
