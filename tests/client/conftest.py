from contextlib import ExitStack

import pytest

from faceup_client import Client
from tests.support.relay import Relay


@pytest.fixture
def sign_up(site):
    with ExitStack() as clients:
        yield lambda url=site.url, **terms: clients.enter_context(Client.sign_up(url, **terms))


@pytest.fixture
def client(sign_up):
    return sign_up()


@pytest.fixture
def relay(site):
    with Relay(site.port) as running:
        yield running
