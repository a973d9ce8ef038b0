"""Creating a club and joining one. Neither needs an account, or JavaScript."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from accounts.authentication import viewer
from accounts.form_results import once_while_unchanged
from accounts.models import Player
from clubs import codes, limits, replies, selectors
from clubs.models import Club, Membership
from clubs.services import joining, organising
from common.errors import Refusal
from common.http.origins import site_of
from common.ids import is_id
from pages import forms
from pages.previews import words
from pages.views.base import any_page, form_page, page, posted, private
from pages.views.guests import as_a_player
from tournaments.models import Tournament


@private
@require_http_methods(["GET", "HEAD", "POST"])
@any_page
def hub(request: HttpRequest) -> HttpResponse:
    def submit(data: dict[str, Any]) -> HttpResponse:
        def create(owner: Player) -> Membership:
            limits.NEW_CLUBS.spend(owner.id)
            return organising.create(owner, data["name"])

        club_id = as_a_player(request, create, form).club_id
        once_while_unchanged(request, Club, pk=club_id)
        return redirect("club", id=club_id)

    player, form = viewer(request), forms.CreateClubForm(posted(request))
    context = {
        "own": player and replies.own_clubs_json(player, site_of(request)),
        "preview": words.of_section("Clubs", "Create a private club, and play among friends."),
    }
    return form_page(request, "pages/clubs/hub.html", context, form, submit)


@private
@page
def pasted(request: HttpRequest) -> HttpResponse:
    """For an app on the home screen, where a link in a chat opens some other browser."""
    text = request.GET.get("code", "")
    try:
        return redirect("join-club", code=selectors.club_with_code(text).code)
    except Refusal:
        return _dead_link(request, text)


@private
@require_http_methods(["GET", "HEAD", "POST"])
@any_page
def invitation(request: HttpRequest, code: str) -> HttpResponse:
    try:
        club = selectors.club_with_code(codes.link_to(code, ""))
    except Refusal:
        return _dead_link(request)
    player, form = viewer(request), forms.JoinForm(posted(request))
    own = player and selectors.joined_or_asked(player).filter(club=club).first()
    if own and (own.is_member or club.approval):
        return _redirect_after_joining(request, own)

    def submit(data: dict[str, Any]) -> HttpResponse:
        def join(joiner: Player) -> Membership:
            limits.JOINS.spend(joiner.id)
            return joining.join(joiner, club.code)

        joined = as_a_player(request, join, form)
        once_while_unchanged(request, Membership, pk=joined.pk)
        return _redirect_after_joining(request, joined)

    size = selectors.headcount(club.id).size
    context = {"club": club, "size": size, "preview": words.of_invitation(club.name, size)}
    return form_page(request, "pages/clubs/invitation.html", context, form, submit)


@private
@page
def waiting(request: HttpRequest, id: str) -> HttpResponse:
    """The page polls this view, and follows its redirect once the player is admitted."""
    player = viewer(request)
    own = player and selectors.joined_or_asked(player).filter(club=id).first()
    if not own:
        return render(request, "pages/clubs/not_waiting.html", status=404)
    if own.is_member:
        return _redirect_after_joining(request, own)
    return render(request, "pages/clubs/waiting.html", {"club": own.club})


def _redirect_after_joining(request: HttpRequest, own: Membership) -> HttpResponse:
    """Redirects to the waiting page, the tournament that the link names, or the club."""
    wanted = _wanted_tournament(request, own.club)
    if not own.is_member:
        query = {"tournament": wanted} if wanted else None
        return redirect(reverse("club-waiting", args=[own.club_id], query=query))
    return redirect("tournament", id=wanted) if wanted else redirect("club", id=own.club_id)


def _wanted_tournament(request: HttpRequest, club: Club) -> str | None:
    wanted = request.GET.get("tournament", "")
    is_its_own = is_id(wanted) and Tournament.objects.filter(pk=wanted, club=club).exists()
    return wanted if is_its_own else None


def _dead_link(request: HttpRequest, text: str = "") -> HttpResponse:
    return render(request, "pages/clubs/dead_link.html", {"pasted": text}, status=404)
