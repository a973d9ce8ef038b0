from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.core import checks
from django.utils.module_loading import import_string

from config.celery import app as celery_app
from middleware.checks import check_edge
from protocol.converters import register_converters


class WiringConfig(AppConfig):
    """What every Django process needs, whichever way it was started."""

    name = "config"

    def ready(self) -> None:
        register_converters()
        celery_app.set_default()
        user_logged_in.connect(import_string("middleware.cookies.keep_csrf_secret"))
        checks.register(check_edge, checks.Tags.security, deploy=True)
