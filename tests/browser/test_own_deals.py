from urllib.parse import urlencode

from playwright.sync_api import expect

from faceup_engine import GAMES, deal, view
from faceup_engine.rules import boards_along
from tests.browser.axe import serious_findings
from tests.browser.driver import PHONE, SOLVER_WAIT_MS
from tests.support.callers import Caller
from tests.support.deals import SARATOGA, best_line, first_seed
from tests.support.tools import eventually

DEAL = deal(SARATOGA, "brought-along")
SELECTED = "(box) => box.value.slice(box.selectionStart, box.selectionEnd)"


def upload(visitor, content):
    file = {"name": "deal.txt", "mimeType": "text/plain", "buffer": content}
    visitor.page.get_by_label("Or open a file").set_input_files(file)


def test_a_pasted_deal_is_corrected_played_exported_and_uploaded_again(visit):
    visitor, lines = visit(PHONE), DEAL.to_text().splitlines()
    page, box = visitor.page, visitor.page.get_by_label("Paste a layout")
    broken = "\n".join([*lines[:3], "<b>AS</b>", *lines[4:]])
    visitor.submit("/layout/saratoga", "Play this deal", layout=broken)
    expect(page.get_by_role("alert")).to_contain_text("Line 4")
    assert box.evaluate(SELECTED) == "<b>AS</b>"
    assert serious_findings(page) == []
    box.fill(DEAL.to_text().lower())
    for game in ("FreeCell", "Saratoga"):
        page.locator(".game-picker summary").click()
        visitor.click(game, "link")
        expect(page).to_have_title(f"Your own {game} deal · FaceUp")
        expect(box).to_have_value(DEAL.to_text().lower())
    visitor.click("Play this deal")
    assert visitor.await_cards().board() == DEAL.to_json()

    visitor.click("Menu")
    exported = visitor.download("JSON")
    visitor.click("Menu")
    visitor.click("Your own deal", "link")
    page.wait_for_url("**/layout/saratoga")
    expect(box).to_have_value("")
    upload(visitor, exported.encode("utf-16"))
    expect(box).to_have_value(exported)
    visitor.click("Play this deal")
    assert visitor.await_cards().board() == DEAL.to_json()


def test_a_file_that_is_no_layout_is_refused_in_words(visit):
    visitor = visit()
    visitor.page.goto("/layout/saratoga")
    for content, words in ((b"AS " * 50_000, "at most"), (b"\x89PNG\xff", "not text")):
        upload(visitor, content)
        expect(visitor.page.get_by_role("alert")).to_contain_text(words)


def test_a_chosen_difficulty_is_dealt_and_gets_its_own_link(visit, site):
    # Once anyone has had a deal of that level, there is one for the next player too.
    earlier, wish = Caller(site.url), {"game": "saratoga", "difficulty": 3}
    eventually(lambda: earlier.send("POST", "/attempts", wish).is_success, SOLVER_WAIT_MS / 1000)
    visitor = visit(PHONE)
    visitor.page.goto("/archive/saratoga")
    visitor.click("Medium", "link")
    expect(visitor.page.locator("#deal-name")).to_contain_text("Medium")
    attempt = visitor.on_server()
    assert attempt["difficulty"] == 3
    assert visitor.page.url.endswith(f"/play/saratoga/{attempt['seed']}")
    visitor.win("saratoga")
    expect(visitor.page.locator("#result a", has_text="New deal")).to_have_attribute(
        "href", "/play/saratoga?difficulty=3"
    )


def test_a_linked_position_is_played_from_where_it_stands(visit):
    game, line = GAMES["klondike"], best_line("klondike")
    boards = boards_along(game, deal(game, first_seed("klondike")), line)
    made = next(made for made, board in enumerate(boards) if board.waste and board.cards_home > 2)
    visitor = visit(PHONE)
    visitor.page.goto(f"/layout/klondike?{urlencode({'layout': boards[made].to_text()})}")
    visitor.click("Play this deal")
    assert visitor.await_cards().settled()["board"] == view(game, boards[made]).to_json()
    expect(visitor.page.locator("#toast")).to_contain_text("began part-way")
    for move in line[made : made + 15]:
        visitor.move(move)
        visitor.settled()
    assert visitor.on_server()["board"] == view(game, boards[made + 15]).to_json()
