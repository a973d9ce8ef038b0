"""A message as each service takes it. Its text is plain: nothing in it is markup or a mention."""

import html
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from accounts.text import isolated
from chat.addresses import Service

_SLACK_SECTION_LENGTH, _DISCORD_LENGTH, _MATTERMOST_LENGTH = 3_000, 2_000, 4_000
_SUPPRESS_EMBEDS = 1 << 2
# Inline markup, and what would begin a list.
_MARKUP = r"[\\*_~`|\[\]#$]|^[-+]|(?<=\d)[.)](?= )"


class Message(NamedTuple):
    lines: list[str]
    link: str


def inert(name: str) -> str:
    """Breaks up what looks like a mention, a link or an emoji's code, with a zero-width space.

    Escaping is not enough: Mattermost finds those in the text that is left after it.
    """
    return isolated(re.sub(r"[@#<~.:](?=\S)", "\\g<0>\u200b", name))


def payload(service: Service, message: Message) -> dict[str, Any]:
    match service:
        case Service.SLACK:
            text = _fitted(message.lines, _with_entities, _SLACK_SECTION_LENGTH)
            sections = (
                {"type": "plain_text", "text": text, "emoji": False},
                {"type": "mrkdwn", "text": f"<{message.link}>"},
            )
            return {
                "blocks": [{"type": "section", "text": each} for each in sections],
                "text": text,  # for notifications
                "mrkdwn": False,
                "unfurl_links": False,
            }
        case Service.DISCORD:
            return {
                "content": _with_link(message, _for_discord, _DISCORD_LENGTH),
                "allowed_mentions": {"parse": []},
                "flags": _SUPPRESS_EMBEDS,
            }
        case Service.MATTERMOST:
            return {"text": _with_link(message, _for_mattermost, _MATTERMOST_LENGTH)}


def _with_entities(line: str) -> str:
    return html.escape(line, quote=False)


def _for_discord(line: str) -> str:
    return re.sub(f"{_MARKUP}|[<>]", r"\\\g<0>", line)


def _for_mattermost(line: str) -> str:
    return _with_entities(re.sub(_MARKUP, r"\\\g<0>", line))


def _with_link(message: Message, escape: Callable[[str], str], limit: int) -> str:
    ending = f"\n{message.link}"
    return _fitted(message.lines, escape, limit - len(ending)) + ending


def _fitted(lines: list[str], escape: Callable[[str], str], limit: int) -> str:
    """Leaves out the last lines if need be. An emoji is counted as two, as a service may."""
    text = "\n".join(map(escape, lines))
    is_too_long = len(text.encode("utf-16-le")) // 2 > limit
    return _fitted(lines[:-1], escape, limit) if is_too_long else text
