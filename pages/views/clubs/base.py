"""What the pages of a club share."""

from collections.abc import Callable
from typing import Any

from django.forms import Form
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.authentication import viewer
from clubs import selectors
from clubs.models import Membership
from common.errors import Code, Refusal


def own_membership(request: HttpRequest, club_id: str) -> Membership:
    """As the selector's, with a refusal that tells a person what to do."""
    player = viewer(request)
    try:
        return selectors.membership_of(player, club_id)
    except Refusal:
        message = "A club's pages are for its members. To join, ask an admin for its invitation."
        way_in = {} if player and player.is_registered else {"sign_in_for": request.path}
        raise Refusal(Code.NOT_FOUND, message).having(way_in) from None


def form_page(
    request: HttpRequest,
    template: str,
    context: dict[str, Any],
    form: Form,
    submit: Callable[[dict[str, Any]], HttpResponse],
) -> HttpResponse:
    """Submits the form if it was posted. A refusal shows it again, with what was typed."""
    status = 400 if form.errors else 200
    if form.is_valid():
        try:
            return submit(form.cleaned_data)
        except Refusal as refusal:
            field, status = refusal.details.get("field"), refusal.code.status
            form.add_error(field if field in form.fields else None, refusal.message)
    return render(request, template, {**context, "form": form}, status=status)


def posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None
