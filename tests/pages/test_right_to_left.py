"""A name that reads from the right reorders no word around it, wherever it is shown."""

import re
from html import unescape

from tests.support.people import Person

NAME, CLUB, CUP = "דנה 7", "نادي 2", "גביע 3"
ANY = f"(?:{NAME}|{CLUB}|{CUP})(?: 2)?"  # with the number that makes a taken name free
# Isolated; alone in an element or an attribute; or only read by a script or read aloud.
HARMLESS = rf"\u2068{ANY}\u2069|>{ANY}<|=\"{ANY}\"|aria-label=\"[^\"]*\"|<script.*?</script>"


def test_no_page_title_preview_or_message_leaves_one_bare(win):
    person, other = Person(), Person()
    person.register(NAME)
    won, race = win(person), person.new_race()
    club = person.ok("POST", "/clubs", {"name": CLUB, "approval": False})
    cup = person.new_tournament(name=CUP, club=club["id"], starts_at="2030-04-01T10:00Z")
    paths = [f"/result/{won['id']}", f"/players/{person.id}", f"/report?player={person.id}"]
    paths += [f"/race/{race['id']}", f"/join/{club['code']}"]
    pages = [other.page(path) for path in paths]
    pages += [other.form("name", name=NAME), other.post(f"/join/{club['code']}", name=NAME)]
    own = [f"/clubs/{club['id']}{part}" for part in ("", "/members", "/tournaments")]
    own += [f"/tournaments/{cup['id']}{part}" for part in ("", "/screen", "/standings", "/edit")]
    pages += [person.page(path) for path in own]
    pages.append(person.shown_after(person.form("name", name=NAME)))
    for page in pages:
        text = unescape(page.text)
        assert re.search(ANY, text), page.request["PATH_INFO"]
        rest = re.sub(HARMLESS, "", text, flags=re.DOTALL)
        assert re.findall(f".{{0,40}}{ANY}.{{0,20}}", rest) == [], page.request["PATH_INFO"]
