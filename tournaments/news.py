"""Tells every process's sockets that a tournament or its standings have changed."""

from django.db import transaction

from common.messaging import broadcast


def topic(tournament_id: str) -> str:
    return f"tournament.{tournament_id}"


def changed(tournament_id: str) -> None:
    transaction.on_commit(lambda: broadcast.publish(topic(tournament_id)))
