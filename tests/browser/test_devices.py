from playwright.sync_api import expect

from common.ids import new_id
from tests.browser.axe import assert_usable
from tests.browser.driver import NETWORK_NAME, PHONE, scanned
from tests.devices.conftest import ANDROID


def test_a_guests_new_phone_scans_a_code_is_approved_and_is_later_signed_out(visit, site):
    url = f"http://{NETWORK_NAME}:{site.port}"
    laptop = visit(url=url, settings={"felt": "wine"})
    phone = visit(PHONE, url=url, user_agent=ANDROID, color_scheme="dark")
    laptop.open("/play/saratoga/1").page.goto("/profile")
    name, requested = laptop.page.locator("h1").inner_text(), []
    phone.page.on("request", lambda request: requested.append(request.url))

    laptop.click("Add a device")
    code = laptop.page.locator(".secret").inner_text()
    assert_usable(laptop.page)
    phone.page.goto(scanned(laptop.page).strip())
    expect(phone.page.get_by_label("Code")).to_have_value(code)
    expect(phone.page).to_have_url(f"{url}/link")
    assert_usable(phone.page)
    phone.click("Ask to sign in")
    number = phone.page.locator(".number").inner_text()
    assert_usable(phone.page)

    expect(laptop.page.get_by_label("The number on your new device")).to_be_focused()
    expect(laptop.page.locator("main")).to_contain_text("Chrome on Android asks to sign in")
    assert_usable(laptop.page)
    laptop.page.keyboard.type(f"{number}\n")
    expect(phone.page.locator(".who")).to_have_text(name)
    expect(phone.page.locator("html")).to_have_attribute("data-felt", "wine")
    assert not [
        each
        for each in requested
        if code.replace("-", "") in each.partition("#")[0].replace("-", "")
    ]

    laptop.click("Your devices", "link")
    laptop.click("Sign out")
    expect(laptop.page.get_by_role("status")).to_have_text("The device is signed out.")
    phone.page.reload()
    expect(phone.page.locator(".who")).to_have_text("Sign in")


def test_a_name_is_asked_for_on_the_way_to_a_seat(visit):
    host, friend, name = visit(), visit(PHONE), f"Zoë {new_id()}"
    host.page.goto("/race")
    host.page.get_by_label("Your name").fill(name)
    host.click("Create a race")
    expect(host.page.locator("#seats")).to_contain_text(name)

    friend.page.goto(host.page.url)
    box = friend.page.get_by_label("Your name")
    box.fill(name)
    friend.click("Take a seat")
    expect(box).to_have_value(f"{name} 2")
    expect(box).to_be_focused()
    box.press("Enter")
    expect(host.page.locator("#seats")).to_contain_text(f"{name} 2")
    expect(box).to_be_hidden()
