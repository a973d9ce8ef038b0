"""Only text is checked here. Nothing is sent to any of these addresses."""

import pytest

from chat.addresses import Service, parse
from common.errors import Refusal
from tests.support.chat_server import PATHS, SECRET

SLACK = f"https://hooks.slack.com{PATHS['slack']}"
DISCORD = f"https://discord.com{PATHS['discord']}"


def test_an_address_is_read_as_people_paste_it():
    for clean, service, query in ((SLACK, "Slack", ""), (DISCORD, "Discord", "?wait=true")):
        for pasted in (
            f" {clean}\u00a0\r\n",
            f"\ufeff\u202a{clean}\u200b",
            *(f"{before}{clean}{after}" for before, after in ("<>", '""', "“”", "``", "()")),
            f"{clean}/",
            f"Webhook URL: {clean}.",
            f"<{clean}|the hook>",
            f"[{clean}]({clean})",
            f"""curl -X POST -H 'Content-type: a/json' --data '{{"text":"Hi"}}' {clean}""",
            clean.removeprefix("https://"),
            clean.replace("https", "Https").replace(".com", ".COM:443"),
            f"{clean}?wait=false#top",
        ):
            address = parse(pasted)
            assert (address.url, address.service) == (clean + query, service), pasted
            assert SECRET not in repr(address)
            assert parse(address.url) == address


def test_the_forms_of_a_discord_address():
    assert parse(f"{DISCORD}/slack?thread_id=42").url == f"{DISCORD}?wait=true&thread_id=42"
    for other in ("discordapp.com/api", "ptb.discord.com/api", "discord.com/api/v10"):
        address = DISCORD.replace("discord.com/api", other)
        assert parse(address).url == f"{address}?wait=true"


def test_any_other_address_is_refused_with_its_cause_and_is_not_quoted(settings):
    settings.CHAT_HOSTS, hook = ["chat.example.org"], PATHS["slack"]
    strangers = (
        *("example.org", "hooks.slack.com.example.org", "nothooks.slack.com", "localhost", "[::1]"),
        *("hooks.slack.com@example.org", "a@hooks.slack.com", "hooks.slack.com\\@example.org"),
        *("example.org#@hooks.slack.com", "hooks.slack.com:8443", "chat.example.org:22"),
        *("hooks.sl\u0430ck.com", "example.org/https://hooks.slack.com"),
    )
    causes = {
        "ask this site's host": [f"https://{host}{hook}" for host in strangers],
        "not http://": [SLACK.replace("https", "http"), f"http://chat.example.org/hooks/{SECRET}"],
        "One begins with": [SECRET, "#general", f"file://{hook}", "\0"],
        "not the whole address": [
            SLACK.rpartition("/")[0],
            f"{SLACK}/../../x",
            f"https://hooks.slack.com/triggers/T1/2/{SECRET}",
            f"https://hooks.slack.com{PATHS['discord']}",
            "https://discord.com/channels/1/2",
            "https://chat.example.org/api/v4/users",
            "https://chat.example.org/hooks/%2e%2e/api",
        ],
        "too long": [SLACK + "x" * 1000],
    }
    for cause, pastes in causes.items():
        for pasted in pastes:
            with pytest.raises(Refusal) as refused:
                parse(pasted)
            assert cause in refused.value.message, pasted
            assert SECRET not in refused.value.message


def test_a_server_is_allowed_only_while_the_host_names_it(settings):
    address = f"https://chat.example.org:8065/team/hooks/{SECRET}"
    with pytest.raises(Refusal):
        parse(address)
    settings.CHAT_HOSTS = ["chat.example.org:8065"]
    assert (parse(address).url, parse(address).service) == (address, Service.MATTERMOST)
