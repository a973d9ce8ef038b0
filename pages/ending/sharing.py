"""The text that Share sends, but for its link. It tells nothing about the cards."""

from datetime import datetime

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from faceup_engine.cards import DECK
from games.models import Attempt, Status
from pages.filters import day_name, short_duration

_SQUARES = 10


def share_text(attempt: Attempt, streak: int, now: datetime) -> str:
    facts = _of_win(attempt, now) if attempt.status == Status.WON else [_of_loss(attempt)]
    notes = {
        _("with help"): attempt.assisted,
        _("with a pause"): attempt.pauses,
        _("not a first try"): attempt.date and not attempt.first,
        f"🔥 {streak}": streak > 1,
    }
    facts += [note for note, applies in notes.items() if applies]
    return f"{_title(attempt, now)}\n{' · '.join(facts)}"


def _title(attempt: Attempt, now: datetime) -> str:
    named = {"game": attempt.deal.rules.name}
    if attempt.date:
        return _("FaceUp %(game)s, %(day)s") % {**named, "day": day_name(attempt.date)}
    if seed := attempt.deal.public_seed(now):
        return _("FaceUp %(game)s, deal %(seed)s") % {**named, "seed": seed}
    return _("FaceUp %(game)s, my own deal") % named


def _of_win(win: Attempt, now: datetime) -> list[str]:
    moves = ngettext("%(count)d move", "%(count)d moves", win.moves) % {"count": win.moves}
    par = [_("par %(par)d") % {"par": win.deal.par}] if win.deal.par else []
    return [f"⏱ {short_duration(win.elapsed_ms(now))}", moves, *par]


def _of_loss(loss: Attempt) -> str:
    bar = ("🟩" * (_SQUARES * loss.cards_home // len(DECK))).ljust(_SQUARES, "⬜")
    return _("%(bar)s %(count)d of 52 cards home") % {"bar": bar, "count": loss.cards_home}
