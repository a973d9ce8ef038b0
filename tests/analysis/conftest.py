import pytest

from analysis.services import questions, searches


@pytest.fixture
def worker(monkeypatch):
    """Runs each queued step at once, with the real solver. Lists the questions that it was sent."""
    steps = []

    def run(_task, *arguments, **_options):
        steps.append(arguments[0])
        searches.advance(*arguments)

    monkeypatch.setattr(questions, "enqueue", run)
    return steps
