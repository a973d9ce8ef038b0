"""Tells every process's sockets about a race."""

from django.db import transaction

from common.messaging import broadcast
from games.models import Attempt


def topic(race_id: str) -> str:
    return f"race.{race_id}"


def changed(race_id: str) -> None:
    transaction.on_commit(lambda: broadcast.publish(topic(race_id)))


def progressed(race_id: str, attempt: Attempt) -> None:
    """Publishes the racer's counts, so that rooms need not query the database."""
    progress = {
        "attempt": attempt.id,
        "version": attempt.version,
        "home": sum(attempt.board["foundations"].values()),
        "moves": attempt.moves,
    }
    broadcast.publish(topic(race_id), progress, subject=attempt.id)
