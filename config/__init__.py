"""Wiring: settings, URLs, ASGI, Celery, middleware and the serve command."""
