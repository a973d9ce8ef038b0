"""Which addresses may be posted to. An address is a secret, so no refusal quotes its path."""

import re
from dataclasses import dataclass, field
from enum import StrEnum

from django.conf import settings
from django.utils.translation import gettext as _

from accounts.text import as_it_looks
from common.errors import invalid

MAX_PASTE_LENGTH = 1_000


class Service(StrEnum):
    SLACK = "Slack"
    DISCORD = "Discord"
    MATTERMOST = "Mattermost"


@dataclass(frozen=True)
class Address:
    service: Service
    host: str
    url: str = field(repr=False)


_OWN_HOSTS = {"hooks.slack.com": Service.SLACK} | {
    f"{client}{domain}": Service.DISCORD
    for client in ("", "ptb.", "canary.")
    for domain in ("discord.com", "discordapp.com")
}
# Only the first group is kept. Discord's guides add an ending for other senders' formats.
_PATHS = {
    Service.SLACK: r"(/services/\w+/\w+/\w+)",
    Service.DISCORD: r"(/api(?:/v\d+)?/webhooks/\d+/[\w-]+)(?:/slack|/github)?",
    Service.MATTERMOST: r"((?:/[\w-]+)*/hooks(?:/[\w-]+)+)",
}
# It may be pasted with quotes or brackets, or inside the sample command that Slack shows.
_REST = r"(?P<host>[^\s/?#]+)(?P<path>/[^\s?#'\"<>|)\]]*)?(?:\?(?P<query>[\w=&]*))?"
_WITH_SCHEME = re.compile(rf"\b(?P<scheme>https?)://{_REST}", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(rf"\A\W*(?P<scheme>)(?=[\w-]+[.:][^\s/]+/){_REST}")


def parse(pasted: str) -> Address:
    """The result is put together from checked parts, so nothing else of the paste is ever sent."""
    if len(pasted) > MAX_PASTE_LENGTH:
        raise invalid("address", _("That is too long for a webhook address."))
    text = as_it_looks(pasted)
    found = _WITH_SCHEME.search(text) or _WITHOUT_SCHEME.search(text)
    if found is None:
        raise invalid("address", _("That is not a webhook address. One begins with https://."))
    if found["scheme"].lower() == "http":
        raise invalid("address", _("The address must begin with https://, not http://."))
    host = found["host"].lower().removesuffix(":443")
    if host not in _OWN_HOSTS and host not in settings.CHAT_HOSTS:
        problem = _(
            "That is not a webhook address of Slack (hooks.slack.com) or Discord (discord.com). "
            "For a server of your own, ask this site's host to allow it."
        )
        raise invalid("address", problem)
    path = (found["path"] or "").rstrip("/.,;!")
    for service in [_OWN_HOSTS[host]] if host in _OWN_HOSTS else Service:
        if hook := re.fullmatch(_PATHS[service], path, re.ASCII):
            query = _discord_query(found["query"] or "") if service is Service.DISCORD else ""
            return Address(service, host, f"https://{host}{hook[1]}{query}")
    problem = _(
        "That is not the whole address of an incoming webhook. "
        "A link to a channel or a workflow does not work."
    )
    raise invalid("address", problem)


def _discord_query(pasted: str) -> str:
    """Without `wait`, Discord reports success even for a message that it does not save."""
    thread = re.search(r"\bthread_id=[0-9]+", pasted)
    return f"?wait=true&{thread[0]}" if thread else "?wait=true"
