"""Template tags and filters, built in to every page."""

from datetime import date, datetime, timedelta

from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe

from accounts.models import Player
from accounts.names import HIDDEN_NAME
from accounts.replies import PlayerJson, player_json
from accounts.text import isolated
from common import clock
from faceup_engine.cards import FACE_DOWN
from faceup_engine.game import Game
from faceup_engine.variants import GAMES
from faceup_solver.verdict import LEVELS
from fair_play.queues import appeals_in
from games import calendar
from games.models import Daily
from games.offer import offered
from pages import card_art

register = template.Library()
register.filter(isolated)  # for titles and attributes, which can hold no <bdi>

LEVEL_NAMES = dict(zip(LEVELS, ("Easy", "Mild", "Medium", "Hard", "Fiendish"), strict=True))
FRACTIONS_BELOW_MS = 10_000


@register.filter
def short_duration(ms: int | None) -> str:
    return "-" if ms is None else clock.stopwatch(ms)


@register.filter
def spent(ms: int) -> str:
    """Whole seconds would show most bots as 0:00."""
    return f"{ms // 10 / 100:.2f}s" if ms < FRACTIONS_BELOW_MS else short_duration(ms)


@register.filter
def span(length: timedelta) -> str:
    """In words, and exactly: 1 hour 30 minutes."""
    parts, seconds = [], int(length.total_seconds())
    for unit, size in (("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)):
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(f"{count} {unit}{'s' * (count > 1)}")
    return " ".join(parts)


@register.filter
def ordinal(rank: int) -> str:
    last_digit = 0 if rank % 100 in (11, 12, 13) else rank % 10
    return f"{rank}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(last_digit, 'th') }"


@register.filter
def day_name(day: date) -> str:
    """A daily's day: 25 Dec 2026. It has no weekday, as the reader's own may be another."""
    day = calendar.day_at(day) if isinstance(day, datetime) else day
    return f"{day.day} {day:%b %Y}"


@register.simple_tag
def moment(at: datetime, capital: bool = False) -> SafeString:
    """In UTC, until js/lib/local-time.js puts it in the viewer's own time."""
    return format_html(
        '<local-time at="{}"{}>{}</local-time>',
        clock.iso(at),
        " capital" if capital else "",
        f"{at:%a} {at.day} {at:%b %Y, %H:%M} UTC",
    )


@register.filter
def level_name(level: int) -> str:
    return LEVEL_NAMES[level]


@register.filter
def game_names(slugs: list[str]) -> str:
    return ", ".join(GAMES[slug].name for slug in slugs)


@register.filter
def city(time_zone: str) -> str:
    return time_zone.rpartition("/")[2].replace("_", " ")


@register.filter
def is_offered(game: Game) -> bool:
    return game.slug in offered()


@register.filter
def lacks_daily(game: Game) -> bool:
    todays = Daily.objects.filter(game=game.slug, date=calendar.today())
    return is_offered(game) and not todays.exists()


@register.simple_tag
def appeals_to_the_host() -> int:
    return appeals_in(None).count()


@register.filter
def percent(share: float) -> str:
    return f"{share:.0%}"


@register.simple_tag
def player_link(player: Player | PlayerJson) -> SafeString:
    """Their name, which leads to their profile if they have one."""
    shown = player_json(player) if isinstance(player, Player) else player
    if not shown["id"] or shown["name"] == HIDDEN_NAME:
        return format_html("<bdi>{}</bdi>", shown["name"])
    return name_link(shown["id"], shown["name"])


@register.simple_tag
def name_link(player_id: str, name: str) -> SafeString:
    link = '<a class="player-link" href="/players/{}" data-leaves><bdi>{}</bdi></a>'
    return format_html(link, player_id, name)


@register.simple_tag
def card_faces() -> SafeString:
    return mark_safe(card_art.faces())


@register.filter
def with_faces(pictures: SafeString) -> SafeString:
    """For a page of a few cards, which would be twice as long with all 52 faces."""
    parts = mark_safe(card_art.parts_used_in(pictures))
    sprites = '<svg class="sprites" aria-hidden="true"><defs>{}</defs></svg>{}'
    return format_html(sprites, parts, pictures)


@register.simple_tag
def pile(cards: str, spread: str = "down") -> SafeString:
    """A picture of cards, bottom first. A star after a card lights it up, and ?? is a back.

    `spread` is down, across or cell.
    """
    named = [(word[:2], " lit" if word.endswith("*") else "") for word in cards.split()]
    pictures = format_html_join("", "{}", ((_card_picture(*each),) for each in named))
    names = ("face down" if card == FACE_DOWN else card_art.card_name(card) for card, _ in named)
    if_empty = "A free cell" if spread == "cell" else "An empty column"
    label = ", ".join(names) or if_empty
    return format_html(
        '<span class="picture {}" role="img" aria-label="{}">{}</span>', spread, label, pictures
    )


def _card_picture(card: str, lit: str) -> SafeString:
    if card == FACE_DOWN:
        return format_html('<span class="face back{}"></span>', lit)
    return format_html(
        '<svg class="face suit-{0}{2}" viewBox="0 0 100 140">'
        '<use href="#index-{1}"/><use class="body" href="#body-{1}"/></svg>',
        card[1],
        card,
        lit,
    )


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><use href="#icon-{}"/></svg>',
        name,
    )
