import re
from urllib.robotparser import RobotFileParser

from django.apps import apps
from django.test import Client

from tests.pages.reading import text_of
from tests.support.people import Person

# Whoever stores more of a player must say so on the privacy page, and then here.
TABLES_THAT_NAME_A_PLAYER = {
    *("accounts.Player", "accounts.FormerName", "accounts.Token", "admin.LogEntry"),
    "accounts.Device",
    *("games.Attempt", "leaderboards.Win", "leaderboards.Entry", "leaderboards.Recount"),
    *("races.Race_removed", "races.Seat", "races.Rating", "clubs.Membership"),
    *("tournaments.Tournament", "tournaments.Entrant", "reports.Report"),
    *("tournaments.Season", "tournaments.Season_former_members"),
    "fair_play.Decision",
    "analysis.Loss",
    *("puzzles.Record", "puzzles.Try"),
}


def test_the_pages_name_the_host_as_text(db, settings):
    assert "has not given a name" in text_of(Client().get("/about"))
    settings.HOST_NAME, settings.SOURCE_URL = "<i>Chess & Cards", "https://example.org/src"
    for contact, link in (("us@example.org", "mailto:us@example.org"), ("javascript:x", None)):
        settings.HOST_CONTACT = contact
        for path in ("/privacy", "/about"):
            page = Client().get(path).text
            assert "&lt;i&gt;Chess &amp; Cards" in page
            assert contact in page
            assert (f'href="{link or contact}"' in page) == bool(link)
    assert 'href="https://example.org/src"' in page


def test_the_privacy_page_covers_every_cookie_and_table(db):
    person = Person()
    person.register("Ann")
    person.form("name", name="Anne")
    cookies = {re.sub(r"_[0-9a-f]{8}$", "", name) for name in person.client.cookies}
    listed = set(re.findall(r"<code>(\w+)</code>", person.page("/privacy").text))
    assert listed == cookies | {"faceup_game"}  # a script sets that one
    player = apps.get_model("accounts.Player")
    assert {
        model._meta.label
        for model in apps.get_models(include_auto_created=True)
        if any(field.related_model is player for field in model._meta.fields)
    } == TABLES_THAT_NAME_A_PLAYER


def test_all_that_the_sitemap_lists_opens_and_may_be_crawled(clock, db, settings):
    settings.OFFERED_GAMES, client = ["saratoga"], Client()
    robots = RobotFileParser()
    robots.parse(client.get("/robots.txt").text.splitlines())
    addresses = re.findall(r"<loc>(.*?)</loc>", client.get(robots.site_maps()[0]).text)
    assert "http://testserver/rules/saratoga" in addresses
    assert not any("freecell" in each for each in addresses)
    for address in addresses:
        page = client.get(address)
        assert (page.status_code, robots.can_fetch("*", address)) == (200, True), address
        assert "X-Robots-Tag" not in page
    assert not robots.can_fetch("*", "/admin/")
