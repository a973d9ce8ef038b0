import re

import pytest

from chat.addresses import Service
from chat.formats import Message, inert, payload

LINK = "https://cards.example.org/seasons/a_b"
NAMES = (
    *("@everyone", "@here", "@ann", "<!channel>", "<@U123>", "<@&42>", "<#C1>", "#general"),
    *("~town-square", "https://example.org", "www.example.org", "example.org", ":tada:"),
    *("<http://example.org|win>", "[win](http://example.org)", "*a* _b_ ~~c~~ `d`", "||e|| \\"),
    *("# big", "> quote", "- item", "1. one", "&lt;!here&gt;", "<t:1:R>", "$x$"),
)


def written(service, *lines):
    sent = payload(service, Message([*lines], LINK))
    if service is Service.SLACK:
        text, link = (block["text"] for block in sent["blocks"])
        assert (text["type"], link["text"], sent["mrkdwn"]) == ("plain_text", f"<{LINK}>", False)
        assert sent["text"] == text["text"]
        return text["text"]
    if service is Service.DISCORD:
        assert sent["allowed_mentions"] == {"parse": []}
    text, _, link = sent["content" if service is Service.DISCORD else "text"].rpartition("\n")
    assert link == LINK
    return text


@pytest.mark.parametrize("service", Service)
def test_names_stay_text(service):
    for name in NAMES:
        text = written(service, inert(name))
        assert not re.search(r"[@#~]\w|://|\w\.\w|:\w+:", text), text
        if service is Service.SLACK:
            assert not re.search(r"[<>]|&(?!amp;|lt;|gt;)", text), text
        else:
            unescaped = re.sub(r"\\.", "", text)
            assert not re.search(r"[\\*_~`|\[\]<>#$]|^-|^\d+\. ", unescaped), text


@pytest.mark.parametrize(
    ("service", "limit"), [(Service.SLACK, 3000), (Service.DISCORD, 2000 - len(LINK) - 1)]
)
def test_a_long_message_loses_only_whole_lines_from_its_end(service, limit):
    lines = [f"{inert('<🂡' * 16)} has {points} points" for points in range(60)]
    text = written(service, *lines)
    assert limit - 200 < len(text.encode("utf-16-le")) // 2 <= limit
    assert text.endswith(f"has {text.count(chr(10))} points")


def test_ordinary_names_are_left_as_they_are():
    for name in ("Mary-Jane O'Hara", "Zoë 雪", "J. Smith"):
        assert {written(service, inert(name)) for service in Service} == {name}
