import json

import pytest
from django.test import Client

from accounts.models import Player
from chat.models import Webhook
from tests.chat.helpers import Channel
from tests.operations.contents import every_row
from tests.pages.reading import text_of
from tests.support.chat_server import SECRET
from tests.support.people import PASSWORD, Person
from tests.tournaments.helpers import club_of


@pytest.fixture
def office(db, server, clock):
    owner, member = Person(), Person()
    channel = Channel(server, clock, club_of(owner, member), owner)
    return owner, member, channel, f"/clubs/{channel.club_id}"


def test_an_admin_connects_a_chat_and_its_address_is_never_seen_again(office, server):
    owner, member, channel, club = office
    assert "Connect a chat" in text_of(owner.page(f"{club}/settings"))
    assert "Chat" not in text_of(member.page(f"{club}/settings"))
    refused = owner.post(f"{club}/chat", address=server.address().replace("https", "http"))
    assert (refused.status_code, "not http://" in refused.text) == (400, True)

    token = owner.form_token()
    waiting = owner.shown_after(owner.post(f"{club}/chat", token, address=f" {server.address()}"))
    assert "A test message is on its way" in text_of(waiting)
    assert len(channel.hears()) == 1
    owner.post(f"{club}/chat", token, address=f" {server.address()}")  # a double click
    assert channel.hears() == []
    delivered, told = owner.page(f"{club}/chat"), member.page(f"{club}/settings")
    assert f"was delivered to {server.host}" in text_of(delivered)
    assert f"posted to its chat at {server.host}" in text_of(told)

    staff = Client()
    staff.force_login(Player.objects.create_superuser("Mod", PASSWORD))
    in_admin = staff.get(f"/admin/clubs/club/{channel.club_id}/change/")
    assert f"{server.host} (delivered)" in in_admin.text
    pages = [page.text for page in (refused, waiting, delivered, told, in_admin)]
    data = [owner.download("/me/export"), json.dumps([owner.get(club), every_row()])]
    assert not any(SECRET in text for text in pages + data)
    staff.post(
        "/admin/clubs/club/", {"action": "disconnect_chat", "_selected_action": channel.club_id}
    )
    assert not Webhook.objects.exists()


def test_the_settings_say_when_an_address_is_dead_or_a_test_was_never_sent(office, server, clock):
    owner, member, channel, club = office
    channel.connect()
    assert channel.hears(after=600) == []
    assert "did not go out in time" in text_of(owner.page(f"{club}/settings"))
    server.is_deleted, token = True, owner.form_token()
    for _ in range(2):
        owner.post(f"{club}/chat/change", token, do="test")
        channel.hears()
    assert len(server.paths) == 1
    for person in (owner, member):
        assert "no longer accepts this address (HTTP 410)" in text_of(
            person.page(f"{club}/settings")
        )


def test_a_seasons_page_offers_the_chat_to_admins_and_says_if_it_has_stopped(office, server):
    owner, member, channel, club = office
    season = f"/seasons/{owner.new_season(channel.club_id)['id']}"

    def is_linked():
        return [f'"{club}/chat"' in person.page(season).text for person in (owner, member)]

    assert is_linked() == [True, False]
    channel.connect()
    assert is_linked() == [False, False]
    server.is_deleted = True
    channel.hears()
    assert is_linked() == [True, False]
    assert "chat have stopped" in text_of(owner.page(season))


def test_the_buttons_work_from_a_page_that_was_left_open(office):
    owner, _, channel, club = office

    def press(do, **fields):
        return text_of(owner.shown_after(owner.post(f"{club}/chat/change", do=do, **fields)))

    channel.connect()
    assert "time zone UTC" in press("morning-on", time_zone="../Nowhere")
    assert "at 08:00, in the time zone Asia/Tokyo" in press("morning-on", time_zone="Asia/Tokyo")
    channel.connect("discord")
    assert Webhook.objects.get().morning_zone == "Asia/Tokyo"
    assert "Post a morning note" in press("morning-off")
    assert "not something that can be done" in press("shout")
    for _ in range(2):
        assert "The chat is disconnected." in press("disconnect")
    assert "has been disconnected" in press("test")


def test_only_admins_manage_it_and_only_while_the_host_allows(office, server, settings):
    owner, member, channel, club = office

    def statuses(person):
        return {
            person.page(f"{club}/chat").status_code,
            person.post(f"{club}/chat", address=server.address("discord")).status_code,
            person.post(f"{club}/chat/change", do="disconnect").status_code,
        }

    channel.connect()
    stored = Webhook.objects.values().get()
    assert (statuses(member), statuses(Person())) == ({403}, {404})
    assert "Slack, Discord" in owner.page("/privacy").text
    settings.CHAT = False
    assert statuses(owner) == {404}
    assert "Slack" not in owner.page("/privacy").text
    assert "Chat" not in text_of(owner.page(f"{club}/settings"))
    assert Webhook.objects.values().get() == stored


def test_test_messages_are_limited(office):
    owner, _, channel, club = office
    for _ in range(10):
        channel.connect()
    assert (
        "Too many test messages"
        in owner.shown_after(owner.post(f"{club}/chat/change", do="test")).text
    )
