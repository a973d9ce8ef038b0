import re

from playwright.sync_api import expect

from tests.browser.axe import serious_findings
from tests.browser.driver import DESKTOP, PHONE


def test_two_guests_race_to_the_end_with_a_reload_a_spectator_and_a_rematch(visit, site):
    host, guest, spectator = visit(DESKTOP), visit(PHONE), visit(PHONE)
    host.page.goto("/race")
    findings = serious_findings(host.page)
    host.click("Create a race")
    expect(host.page.locator("#code")).to_have_text(re.compile(r"\w{6}"))
    guest.submit("/race", "Open the race", code=host.page.locator("#code").text_content().lower())
    guest.click("Take a seat")
    expect(host.page.locator("#seats li")).to_have_count(2)
    findings += serious_findings(host.page)
    for racer in (host, guest):
        racer.click("I'm ready")
    spectator.page.goto(host.page.url)
    assert host.await_cards().board() == guest.await_cards().board()

    line = site.call("winning_line_of", host.attempt_id)
    guest.play(line[:30])
    expect(host.page.locator("#rivals li").nth(1)).to_contain_text("30 moves")
    expect(spectator.page.locator("#seats li").nth(1)).to_contain_text("30 moves")
    expect(spectator.page.locator("[data-card]")).to_have_count(0)
    findings += serious_findings(guest.page)
    before = guest.settled()
    guest.page.evaluate("localStorage.clear()")
    guest.page.reload()
    assert guest.await_cards().settled()["board"] == before["board"]

    guest.play(line[30:])
    expect(host.page.locator("#rivals li").nth(1)).to_contain_text("Won in")
    host.play(line)
    for visitor, title in (
        (guest, "You won the race!"),
        (host, "You came 2nd"),
        (spectator, "The race is over"),
    ):
        expect(visitor.page.locator("#result-title")).to_have_text(title)
        expect(visitor.page.locator("#race-chart path.racer")).to_have_count(2)
    findings += serious_findings(guest.page)

    spectator.click("Replays", "link")
    expect(spectator.page.locator(".screen [data-card]")).to_have_count(104)
    spectator.page.locator("#scrubber").press("End")
    expect(spectator.page.locator('.screen [data-pile="S"] [data-card]')).to_have_count(26)
    findings += serious_findings(spectator.page)

    first = host.attempt_id
    guest.click("Rematch")
    host.click("Join rematch")
    expect(host.page.locator("#seats")).to_contain_text("1 win")
    assert host.await_cards().attempt_id != first
    assert findings == []


def test_alone_in_the_queue_the_house_bot_is_offered_even_without_sockets(visit):
    visitor = visit(PHONE)
    visitor.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    visitor.page.goto("/race")
    visitor.page.get_by_label("Saratoga").check()
    visitor.click("Find an opponent")
    expect(visitor.page.locator("#lobby-title")).to_have_text("Finding an opponent")
    expect(visitor.page.locator("#offers")).to_be_hidden()
    visitor.click("Hard bot")
    visitor.await_cards().move("draw")
    assert visitor.settled()["line"] == ["draw"]
    bot = visitor.page.locator("#rivals li").nth(1)
    expect(bot.locator(".tag")).to_have_text("bot")
    expect(bot).to_contain_text(re.compile(r"[1-9]\d* moves?"))
    visitor.click("Menu")
    visitor.click("Resign")
    visitor.click("Resign")
    expect(visitor.page.locator("#result-title")).to_have_text("You came 2nd")
