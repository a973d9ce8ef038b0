import pytest

from tests.support.people import Person

ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/140.0.0.0 Mobile Safari/537.36"
)


def newcomer(**options):
    person = Person(is_guest=False, **options)
    person.client.defaults["HTTP_USER_AGENT"] = ANDROID
    return person


def who(person):
    return person.send("GET", "/me").json().get("id")


@pytest.fixture
def laptop(db, clock):
    guest = Person()
    guest.form("name", name="Ann")
    return guest


@pytest.fixture
def phone(db):
    return newcomer()
