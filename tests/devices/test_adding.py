"""One device shows a code, another asks with it, and the first approves."""

from datetime import timedelta
from functools import partial

import pytest
from django.contrib.sessions.models import Session

from accounts import limits, link_codes
from accounts.models import Device, DeviceLink, Player
from accounts.services import device_links, players, registration
from common.errors import Refusal
from games.models import Attempt
from operations.services import cleanup
from tests.conftest import NOON
from tests.devices.conftest import newcomer, who
from tests.pages.reading import text_of
from tests.support.people import PASSWORD, Person
from tests.support.scenes import known_daily


def approved(shower, asker):
    """Returns the shower's address, and the page that the asker is now shown."""
    path, code = shower.show_code()
    assert shower.post(path, number=asker.ask_with(code)).status_code == 302
    return path, asker.page("/link/wait")


@pytest.mark.both_stacks
@pytest.mark.parametrize("is_closed", [False, True])
def test_a_new_device_is_signed_in_only_once_it_is_approved(laptop, phone, settings, is_closed):
    settings.INVITATION_ONLY = is_closed
    path, code = laptop.show_code()
    asked = phone.post("/link?next=/about", code=code)
    assert asked["Location"] == "/link/wait?next=%2Fabout"
    assert "Ann" not in phone.shown_after(asked).text
    link = DeviceLink.objects.get()
    assert phone.post("/link/wait", link=link.pk, player="").status_code == 403
    assert who(phone) is None

    question = text_of(laptop.page(path))
    assert "Chrome on Android asks to sign in as Ann" in question
    assert "delete your games" in question
    assert str(link.number) not in question
    laptop.post(path, number=link.number)
    assert who(phone) is None
    before = phone.client.session.session_key
    assert phone.send_form(phone.page("/link/wait"), asked["Location"])["Location"] == "/about"
    assert who(phone) == who(laptop) == laptop.id
    assert not Session.objects.filter(pk=before).exists()
    assert "Chrome on Android is now signed in" in text_of(laptop.page(path))


def test_whoever_reads_the_code_and_asks_first_cannot_be_approved_by_accident(laptop, phone):
    (path, code), onlooker = laptop.show_code(), newcomer()
    number = int(onlooker.ask_with(code))
    assert "Another device has already used this code" in text_of(phone.post("/link", code=code))
    assert "Nothing is waiting" in text_of(phone.page("/link/wait"))
    for guess in ("", "x", number + 1):
        assert "Is this your device?" in text_of(laptop.post(path, number=guess))
    assert onlooker.post(path, number=number)["Location"] == "/account/sign-in"
    assert "no longer works" in text_of(Person().post(path, number=number))
    Person().post(f"{path}/cancel")
    assert DeviceLink.objects.get().stage == "asked"
    assert "nobody was signed in" in text_of(laptop.shown_after(laptop.post(f"{path}/cancel")))
    assert "Nothing is waiting" in text_of(onlooker.page("/link/wait"))
    assert who(onlooker) is None


def test_an_approval_signs_in_only_the_device_that_asked_and_only_once(laptop, phone):
    path, page = approved(laptop, phone)
    link, other, copy = DeviceLink.objects.get(), newcomer(), newcomer()
    copy.client.cookies.update(phone.client.cookies.copy())
    assert other.ask_with(link.code) is None
    assert other.post("/link/wait", link=link.pk, player="").status_code == 404
    phone.send_form(page, "/link/wait")
    assert copy.post("/link/wait", link=link.pk, player="").status_code == 404
    assert other.ask_with(link.code) is None
    assert [who(each) for each in (phone, other, copy)] == [laptop.id, None, None]
    assert "already used" in text_of(laptop.shown_after(laptop.post(f"{path}/cancel")))


def test_each_step_may_be_sent_twice(laptop, phone):
    token = laptop.form_token()
    (path,) = {laptop.form("links", token=token)["Location"] for _ in range(2)}
    link, token = DeviceLink.objects.get(), phone.form_token()
    assert {phone.post("/link", token, code=link.code).status_code for _ in range(2)} == {302}
    assert phone.ask_with(link.code) == str(link.number)
    token = laptop.form_token()
    assert {laptop.post(path, token, number=link.number).status_code for _ in range(2)} == {302}
    page = phone.page("/link/wait")
    assert {phone.send_form(page, "/link/wait").status_code for _ in range(2)} == {302}
    assert "already signed in" in text_of(phone.shown_after(phone.post("/link", code=link.code)))
    assert (who(phone), Device.objects.count()) == (laptop.id, 2)


@pytest.mark.both_stacks
def test_of_many_at_once_one_asks_and_one_is_signed_in(at_once):
    Person().show_code()
    link = DeviceLink.objects.get()

    def succeeds(step, *arguments):
        try:
            step(link, *arguments)
        except Refusal:
            return False
        return True

    assert sum(at_once(*[partial(succeeds, device_links.ask, "Phone")] * 4)) == 1
    device_links.approve(link, link.number)
    assert sum(at_once(*[partial(succeeds, device_links.use)] * 4)) == 1


def test_opening_a_page_changes_nothing_and_no_address_holds_the_code(laptop, phone):
    path, code = laptop.show_code()
    before = [*DeviceLink.objects.values()], Session.objects.count()
    assert code.replace("-", "") not in path.upper()
    for address in (f"/link?code={code}", "/link/wait", path, f"{path}/cancel", "/account/links"):
        assert code not in phone.page(address).text.partition("<main>")[2].partition("<form")[0]
        laptop.page(address)
    assert ([*DeviceLink.objects.values()], Session.objects.count()) == before
    assert "no-store" in laptop.page(path)["Cache-Control"]
    assert [laptop.page(f"{path}?stage={at}").status_code for at in ("shown", "")] == [204, 205]


@pytest.mark.parametrize(
    "typed",
    [
        "0125-68VA",
        " o1z s–gb ua\n",
        "QLZS GBUA.",
        "Di25_68va",
        "０１２５６８ＶＡ",
        "\u200b\u043e125-6\u0412v\u0430",  # with Cyrillic letters
        "http://testserver/link#012568VA",
    ],
)
def test_a_code_is_read_as_people_type_it(typed):
    assert link_codes.as_meant(typed) == "012568VA"


def test_every_new_code_reads_as_itself():
    codes = [link_codes.new_code() for _ in range(200)]
    assert [link_codes.as_meant(link_codes.as_shown(code).lower()) for code in codes] == codes


@pytest.mark.both_stacks
def test_a_bad_code_is_told_why(laptop, phone):
    for typed, cause in (
        ("ABC", "8 letters and digits"),
        ("AAAA-AAAA", "wrong, or has run out"),
        ("雪" * 8, "wrong, or has run out"),
        ("AAAA\0AAAA", "Null characters"),
        ("\u0301" * 50_000, "at most 300"),
    ):
        assert cause in text_of(phone.post("/link", code=typed))


def test_guesses_at_a_code_and_at_a_number_are_limited(laptop, phone, settings):
    settings.RATE_LIMITS = True
    path, code = laptop.show_code()
    guesser = newcomer(address="10.0.0.9")
    limits.LINK_GUESSES.spend("10.0.0.9", limits.LINK_GUESSES.count - 1)
    assert [guesser.post("/link", code=each).status_code for each in ("A" * 8, code)] == [400, 429]
    number = phone.ask_with(code)
    tries = [laptop.post(path, number=each).status_code for each in (*range(5), number)]
    assert tries == [400] * 5 + [429]


def test_a_code_runs_out_at_each_step_and_is_cleaned_up(laptop, phone, clock):
    def wait():
        clock.shift(timedelta(minutes=5))

    _, code = laptop.show_code()
    wait()
    assert phone.ask_with(code) is None
    path, code = laptop.show_code()
    number = phone.ask_with(code)
    wait()
    assert "no longer works" in text_of(laptop.post(path, number=number))
    _, page = approved(laptop, phone)
    assert cleanup.device_links(NOON + timedelta(minutes=14)) == 0
    wait()
    assert phone.send_form(page, "/link/wait").status_code == 404
    clock.shift(1)
    assert (cleanup.clean_up()["device_links"], who(phone)) == (1, None)


@pytest.mark.parametrize(
    "ending",
    [
        lambda laptop, player: laptop.show_code(),
        lambda laptop, player: laptop.form("sign-out", warning=f"{player.id} 0"),
        lambda laptop, player: players.set_let_in(player, False),
        lambda laptop, player: players.delete(player),
        lambda laptop, player: registration.merge_guest(player, players.create_player(bot=False)),
    ],
    ids=["a newer code", "signed out", "shut out", "deleted", "merged"],
)
def test_an_approval_ends_with_whoever_gave_it(laptop, ending):
    guest = Person()
    _, page = approved(laptop, guest)
    ending(laptop, Player.objects.get(pk=laptop.id))
    assert "Nothing is waiting" in text_of(guest.send_form(page, "/link/wait"))
    assert who(guest) == guest.id


def test_a_new_password_ends_an_approval(laptop, phone):
    laptop.register("Ann")
    _, page = approved(laptop, phone)
    registration.set_password(Player.objects.get(pk=laptop.id), "a fresh deck")
    assert phone.send_form(page, "/link/wait").status_code == 404


def test_a_guest_is_kept_if_the_account_goes_just_before_the_merge(laptop):
    guest, account = players.create_player(bot=False), Player.objects.get(pk=laptop.id)
    players.delete(account)
    with pytest.raises(Refusal):
        registration.merge_guest(guest, account)


@pytest.mark.both_stacks
def test_a_guest_on_the_new_device_is_asked_and_then_merged_as_by_signing_in(laptop):
    known_daily("saratoga", NOON.date())
    guest = Person()
    guests_other = guest.add_device(newcomer())
    attempt, club = guest.start(daily="today"), guest.ok("POST", "/clubs", {"name": "Home"})
    _, page = approved(laptop, guest)
    assert "data-sends-itself" not in page.text
    for warning in ("will be gone for good", "becomes unranked", "other devices will be signed"):
        assert warning in text_of(page)
    guest.send_form(page, "/link/wait")
    merged = Attempt.objects.get(pk=attempt["id"])
    assert (merged.player_id, merged.ranked) == (laptop.id, False)
    assert [each["id"] for each in laptop.get("/clubs")["results"]] == [club["id"]]
    assert (who(guest), who(guests_other)) == (laptop.id, None)


def test_a_guest_who_began_after_the_page_was_shown_is_not_merged_unasked(laptop, phone):
    _, page = approved(laptop, phone)
    assert "data-sends-itself" in page.text
    guest = phone.ok("POST", "/guests")
    again = phone.send_form(page, "/link/wait")
    assert ("out of date" in again.text, who(phone)) == (True, guest["id"])
    phone.send_form(again, "/link/wait")
    assert who(phone) == laptop.id


def test_someone_elses_account_is_signed_out_and_keeps_its_games(laptop):
    ben = Person()
    ben.register("Ben")
    attempt = ben.start(seed=1)
    _, page = approved(laptop, ben)
    assert "This signs Ben out" in text_of(page)
    assert "data-sends-itself" not in page.text
    ben.send_form(page, "/link/wait")
    assert (who(ben), Attempt.objects.get(pk=attempt["id"]).player_id) == (laptop.id, ben.id)
    assert not Device.objects.filter(player=ben.id).exists()


def test_staff_are_told_that_it_gives_the_admin_and_must_give_their_password(laptop, phone):
    laptop.register("Ann")
    Player.objects.update(is_staff=True)
    path, code = laptop.show_code()
    number = phone.ask_with(code)
    assert "use the admin" in text_of(laptop.post(path, number=number))
    assert "not your password" in text_of(laptop.post(path, number=number, current="wrong"))
    assert DeviceLink.objects.get().stage == "asked"
    laptop.post(path, number=number, current=PASSWORD)
    phone.finish_link()
    assert phone.client.get("/admin/").status_code == 200


def test_an_address_that_no_phone_can_reach_gets_advice_and_no_qr_code(laptop, settings):
    path, _ = laptop.show_code()
    for site, is_reachable in (("http://localhost:8000", False), ("http://192.168.1.9", True)):
        settings.SITE_URL = site
        page = laptop.page(path).text
        assert f"{site}/link" in page
        assert ('class="qr"' in page, "--host 0.0.0.0" in page) == (is_reachable, not is_reachable)
