import pytest
from django.test import Client

from accounts.models import Player
from tests.pages.conftest import win
from tests.races.conftest import _reserve, ann, beat, ben, pair
from tests.support.people import PASSWORD

__all__ = ["_reserve", "ann", "beat", "ben", "pair", "win"]


@pytest.fixture
def staff(db):
    client = Client()
    client.force_login(Player.objects.create_superuser("Admin", PASSWORD))
    return client


@pytest.fixture
def act(staff):
    """Runs an action of the admin's, and returns what it says."""

    def run(table, action, *ids, query=""):
        body = {"action": action, "_selected_action": ids}
        reply = staff.post(f"/admin/{table}/{query}", body, follow=True)
        return [str(message) for message in reply.context["messages"]]

    return run
