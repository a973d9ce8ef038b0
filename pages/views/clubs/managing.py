"""A club's members and settings, and the buttons that change them."""

from typing import Any
from urllib.parse import urlsplit

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.authentication import viewer
from accounts.form_results import once_while_unchanged
from accounts.models import Player
from accounts.replies import player_json
from accounts.text import isolated
from clubs import limits, replies, selectors
from clubs.models import MEMBER_ROLES, Club, Membership, Role
from clubs.services import departures, joining, organising, roles
from common import request_transaction
from common.errors import Code, Refusal, invalid
from common.http.origins import site_of
from common.ids import is_id
from games.offer import offered
from pages import forms
from pages.views.base import any_page, form_page, page, posted, private
from pages.views.clubs import chat
from pages.views.clubs.base import own_membership

_MEMBERS_A_PAGE = 100
_NEW_ROLES = {
    Role.OWNER: "{} now owns the club, and you are an admin.",
    Role.ADMIN: "{} is now an admin.",
    Role.MEMBER: "{} is now an ordinary member.",
}


@private
@page
def members(request: HttpRequest, id: str) -> HttpResponse:
    own = own_membership(request, id)
    roster = selectors.roster(id, Role if own.is_admin else MEMBER_ROLES)
    shown = Paginator(roster, _MEMBERS_A_PAGE).get_page(request.GET.get("page"))
    rows = [(replies.member_json(each), own.outranks(each)) for each in shown]
    return render(request, "pages/clubs/members.html", {"own": own, "page": shown, "rows": rows})


@private
@page
def member(request: HttpRequest, id: str, player: str) -> HttpResponse:
    own = own_membership(request, id)
    other = selectors.roster(id, Role).filter(player=player).first()
    if not (other and own.outranks(other)):
        return redirect("club-members", id=id)
    context = {"own": own, "other": replies.member_json(other), "is_in": other.is_member}
    return render(request, "pages/clubs/member.html", context)


@private
@require_http_methods(["GET", "HEAD", "POST"])
@any_page
def settings(request: HttpRequest, id: str) -> HttpResponse:
    own = own_membership(request, id)

    def submit(data: dict[str, Any]) -> HttpResponse:
        limits.CHANGES.spend(own.player_id)
        organising.change(own.player, id, **{name: data[name] for name in form.changed_data})
        messages.success(request, "The club's settings are saved.")
        return redirect("club-settings", id=id)

    if posted(request) is not None:
        selectors.admin_of(own.player, id)
    heir = selectors.heir_of(id) if own.is_owner else None
    club = replies.club_json(own, site_of(request))
    context = {"own": own, "club": club, "heir": heir and player_json(heir.player)}
    context |= chat.summary(id)
    context["heir_id"] = heir.player_id if heir else ""
    context["webcal_url"] = urlsplit(club["calendar_url"])._replace(scheme="webcal").geturl()
    # A game that is not offered shows as no choice, and is kept unless the admin makes another.
    shown = {**club, "game": club["game"] if club["game"] in offered() else None}
    form = forms.ClubSettingsForm(posted(request), initial=shown)
    return form_page(request, "pages/clubs/settings.html", context, form, submit)


@private
@require_POST
@any_page
def change(request: HttpRequest, id: str) -> HttpResponse:
    """A button sends one field: `do`, which is an action and the ids of those it is done to."""
    player = viewer(request)
    if player is None:
        raise selectors.no_such_club()
    action, *ids = request.POST.get("do", "").split() or [""]
    try:
        if len(ids) > limits.MOST_WAITING or not all(map(is_id, ids)):
            raise invalid("do", "That is not a list of players.")
        limits.CHANGES.spend(player.id)
        news, place = _apply(player, id, action, ids)
    except Refusal as refusal:
        if not selectors.joined_or_asked(player).filter(club=id).exists():
            raise Refusal(Code.NOT_FOUND, "You are not in this club any more.") from None
        messages.error(request, refusal.message)
        return redirect("club", id=id)
    if action == "replace-code":
        once_while_unchanged(request, Club, "code", pk=id)
    else:
        once_while_unchanged(request, Membership, "role", club=id, player__in=ids or [player.id])
    if news:
        messages.success(request, news)
    return redirect(place) if place == "clubs" else redirect(place, id=id)


def _apply(actor: Player, club_id: str, action: str, ids: list[str]) -> tuple[str, str]:
    """Returns what to say, and the name of the page to say it on."""
    match action, ids:
        case "admit", _:
            joining.admit(actor, club_id, ids)
            return "", "club"
        case "decline", _:
            joining.decline(actor, club_id, ids)
            return "", "club"
        case "owner" | "admin" | "member", [other]:
            changed = roles.assign(actor, club_id, other, Role(action))
            name = isolated(player_json(changed.player)["name"])
            return _NEW_ROLES[Role(action)].format(name), "club-members"
        case "remove", [other]:
            roles.remove(actor, club_id, other)
            return "They are removed from the club.", "club-members"
        case "ban", [other]:
            roles.ban(actor, club_id, other)
            return "They are banned from the club.", "club-members"
        case "lift-ban", [other]:
            roles.lift_ban(actor, club_id, other)
            return "The ban is lifted. The invitation works for them again.", "club-members"
        case "replace-code", []:
            request_transaction.begin()
            organising.replace_code(actor, club_id)
            return "The club has a new invitation link. The old one no longer works.", "club"
        case "leave", []:
            departures.leave_as_confirmed(actor, club_id, as_owner=False)
            return "You have left the club.", "clubs"
        case "leave-as-owner", [] | [_]:
            heir_id = ids[0] if ids else None
            departures.leave_as_confirmed(actor, club_id, as_owner=True, heir_id=heir_id)
            return "You have left the club.", "clubs"
        case "withdraw", []:
            departures.leave_as_confirmed(actor, club_id, as_owner=False)
            return "Your request is withdrawn.", "clubs"
        case "delete", []:
            organising.delete(actor, club_id)
            return "The club is deleted.", "clubs"
    raise invalid("do", "That is not something that can be done here.")
