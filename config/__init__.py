"""Wiring only: settings, URLs, ASGI, Celery and the faceup command."""
