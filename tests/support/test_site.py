import pytest

from tests.support.site import assert_no_errors

QUIET = '{"level": "warning", "message": "Redis is away"}\n'


@pytest.mark.parametrize(
    "line",
    [
        '{"time": "2030-03-13T12:00:00.000Z", "level": "error", "message": "The solver failed"}',
        "2030-03-13T12:00:00.000Z CRITICAL celery: The worker is lost",
        "Traceback (most recent call last):",
    ],
)
def test_a_logged_failure_fails_a_sites_tests(line):
    assert_no_errors(QUIET)
    with pytest.raises(AssertionError):
        assert_no_errors(QUIET + line)
