"""Every link in the manual leads to a file, and to a heading if it names one."""

import re

import pytest

from tests.support.tools import ROOT

PAGES = [
    *(ROOT / name for name in ("README.md", "CHANGELOG.md", "sdk/README.md")),
    *sorted((ROOT / "docs").rglob("*.md")),
]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def leads_somewhere(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_no_link_is_broken(page):
    local_links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose(page))
    assert [link for link in local_links if not leads_somewhere(page, link)] == []
