"""Schemathesis invents requests from the schema, good and bad, and checks the replies by it."""

import io
from collections import Counter

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis import GenerationMode, checks
from urllib3 import HTTPResponse

from tests.api.described import schema
from tests.api.routes import PREFIX, ROUTES

pytestmark = pytest.mark.slow

EXAMPLES = 10


class IntoTheWorld(requests.adapters.HTTPAdapter):
    """Each request meets the same state, so a deletion spoils no id for the next."""

    def __init__(self, world):
        super().__init__()
        self.world = world

    def send(self, request, **_):
        body = request.body.encode() if isinstance(request.body, str) else request.body
        reply = self.world.send(request.method, request.path_url, body, self.world.owner.headers)
        raw = HTTPResponse(
            io.BytesIO(reply.body), dict(reply.headers), reply.status_code, preload_content=False
        )
        return self.build_response(request, raw)


@pytest.fixture
def session(world):
    with requests.Session() as session:
        session.trust_env = False
        session.mount("http://", IntoTheWorld(world))
        yield session


def test_no_request_fails_or_is_answered_outside_the_schema(world, session):
    api = schemathesis.openapi.from_dict(schema())
    api.config.generation.update(with_security_parameters=False)
    checks.load_all_checks()
    wanted = checks.CHECKS.get_by_names(
        [
            "status_code_conformance",
            "content_type_conformance",
            "response_headers_conformance",
            "response_schema_conformance",
        ]
    )
    reached = Counter()

    def send(route, case):
        reply = case.call_and_validate(f"http://testserver{PREFIX}", session, checks=wanted)
        # Not Schemathesis's own check, which takes 503 for a crash: a level can be out of stock.
        assert reply.status_code != 500
        reached[route] += reply.status_code != 404

    def fuzz(route, cases):
        @settings(
            max_examples=EXAMPLES,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        @given(cases)
        def run(case):
            send(route, case)

        run()

    for route in ROUTES:
        described, real = api[route.path][route.method], world.arguments(route)
        fuzz(route, described.as_strategy(path_parameters=real))
        if real:
            fuzz(route, described.as_strategy())
        if described.body or described.query:
            fuzz(route, described.as_strategy(GenerationMode.NEGATIVE, path_parameters=real))
    assert [route for route in ROUTES if not reached[route]] == []
