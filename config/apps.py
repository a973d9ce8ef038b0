from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in
from django.core import checks
from django.utils.module_loading import import_string

from common.http.converters import register_converters
from config.celery import app as celery_app
from config.middleware.checks import check_edge


class WiringConfig(AppConfig):
    """What every Django process needs, whichever way it was started."""

    name = "config"

    def ready(self) -> None:
        register_converters()
        celery_app.set_default()
        user_logged_in.connect(import_string("config.middleware.cookies.keep_csrf_secret"))
        checks.register(check_edge, checks.Tags.security, deploy=True)
