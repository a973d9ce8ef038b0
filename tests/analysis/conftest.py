import pytest

from analysis.services import questions, searches


@pytest.fixture
def worker(monkeypatch):
    """Answers at once, with the real solver. Lists the question of each step that it takes."""
    steps = []

    def run(_task, question, attempt_id, version, *_who, **_options):
        steps.append(question)
        while searches.advance(question, attempt_id, version):
            steps.append(question)

    monkeypatch.setattr(questions, "enqueue", run)
    return steps
