from playwright.sync_api import expect

from accounts.encryption import encrypt
from chat.models import Webhook
from tests.browser.axe import assert_usable
from tests.browser.driver import PHONE


def store_an_address_that_the_site_does_not_allow(club_id):
    address = encrypt("https://127.0.0.1/hooks/key", club_id)
    Webhook.objects.create(club_id=club_id, encrypted_address=address)


def test_the_morning_note_takes_the_admins_own_zone(visit, site):
    admin = visit(PHONE, timezone_id="Europe/Oslo")
    admin.page.goto("/clubs")
    admin.api("POST", "/guests")
    club = admin.api("POST", "/clubs", {"name": "The Office"})
    site.call(f"{__name__}.store_an_address_that_the_site_does_not_allow", club["id"])
    admin.page.goto(f"/clubs/{club['id']}/chat")
    admin.page.get_by_role("button", name="Post a morning note").click()
    expect(admin.page.get_by_text("in the time zone Europe/Oslo")).to_be_visible()
    assert_usable(admin.page)
