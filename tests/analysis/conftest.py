import pytest

from analysis.services import inquiries


@pytest.fixture
def worker(monkeypatch):
    """Runs each queued step at once, with the real solver. Lists the questions that it was sent."""
    steps = []

    def run(_task, *arguments, **_options):
        steps.append(arguments[0])
        inquiries.advance(*arguments)

    monkeypatch.setattr(inquiries, "enqueue", run)
    return steps
