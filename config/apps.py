from django.apps import AppConfig
from django.core import checks

from common.http.converters import register_converters
from config.celery import app as celery_app
from config.checks import check_deployment


class WiringConfig(AppConfig):
    """What every Django process needs, whichever way it was started."""

    name = "config"

    def ready(self) -> None:
        register_converters()
        celery_app.set_default()
        checks.register(check_deployment, checks.Tags.security, deploy=True)
