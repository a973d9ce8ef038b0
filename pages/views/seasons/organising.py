"""Starting a season, and the buttons that change one."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from accounts.authentication import viewer
from accounts.form_results import once_while_unchanged
from accounts.models import Player
from clubs import limits as club_limits
from clubs.leading import club_game
from clubs.selectors import members
from clubs.services import organising as club_organising
from common.errors import Refusal, invalid
from common.http.ratelimit import address_of
from common.ids import is_id
from games import calendar
from pages.context import usual_game
from pages.previews import words
from pages.views.base import any_page, form_page, page, posted, private
from pages.views.clubs.base import own_membership
from pages.views.guests import as_a_player
from pages.views.seasons.base import own_season
from pages.views.seasons.form import PRESETS, SeasonForm, TermsForm
from tournaments import limits
from tournaments.models import Season
from tournaments.services import cancelling, naming, seasons


@private
@require_http_methods(["GET", "HEAD", "POST"])
@any_page
def new(request: HttpRequest) -> HttpResponse:
    """A newcomer becomes a guest, and creates the club too: all of it is done, or none."""
    player = viewer(request)
    own = members().filter(player=player).select_related("club") if player else []
    clubs = sorted((each.club for each in own), key=lambda club: club.name.casefold())
    named = request.GET.get("club")
    chosen = own_membership(request, named).club if named else next(iter(clubs), None)
    game = club_game(chosen, calendar.today()) if chosen and chosen.game else usual_game(request)
    form = SeasonForm(posted(request), clubs, club=chosen and chosen.id, games=[game.slug])
    if player and (player.is_registered or player.has_chosen_name):
        del form.fields["player_name"]

    def submit(data: dict[str, Any]) -> HttpResponse:
        terms = form.terms(data["name"])

        def create(creator: Player) -> Season:
            limits.NEW_TOURNAMENTS.spend(creator.id)
            naming.rename(creator, data.get("player_name") or None)
            club_id = data["club"] or _new_club(creator, data)
            return seasons.create(creator, club_id, terms, address_of(request))

        made = as_a_player(request, create)
        once_while_unchanged(request, Season, "cancelled_at", pk=made.pk)
        return redirect("season", id=made.pk)

    context = {
        "presets": PRESETS,
        "script_presets": {key: preset._asdict() for key, preset in PRESETS.items()},
        "clubs": clubs,
        "preview": words.of_section("Seasons", "A league for your club, which runs by itself."),
    }
    return form_page(request, "pages/seasons/form.html", context, form, submit)


def _new_club(owner: Player, data: dict[str, Any]) -> str:
    club_limits.NEW_CLUBS.spend(owner.id)
    with naming.as_field("new_club"):
        return club_organising.create(owner, data["new_club"], approval=data["approval"]).club_id


@private
@page
def plan(request: HttpRequest) -> HttpResponse:
    """For the form: what would happen on these terms, by the schedule that the season will use."""
    form, context = TermsForm(request.GET), dict[str, Any]()
    if form.is_valid():
        try:
            context["season"] = seasons.outline(form.terms("Draft"))
        except Refusal as refusal:
            form.add_error(None, refusal.message)
    return render(request, "pages/seasons/plan.html", {**context, "form": form})


@private
@require_POST
@any_page
def change(request: HttpRequest, id: str) -> HttpResponse:
    """A button sends one field: `do`, which is an action and any round's id. It can be repeated."""
    season, player = own_season(request, id), viewer(request)
    assert player
    try:
        limits.REQUESTS.spend(player.id)
        match request.POST.get("do", "").split():
            case ["next"]:
                season, _ = seasons.start_next(player, id, address_of(request))
            case ["end"]:
                seasons.end(player, id)
                messages.success(request, "The season has no further rounds.")
            case ["cancel"]:
                seasons.cancel(player, id)
            case ["cancel-round", which] if is_id(which) and season.rounds.filter(pk=which):
                cancelling.cancel(player, which)
                messages.success(request, "The round is cancelled, and gives no points.")
            case _:
                raise invalid("do", "That is not something that can be done here.")
    except Refusal as refusal:
        messages.error(request, refusal.message)
    return redirect("season", id=season.pk)
