import logging
from importlib import import_module

from django.apps import AppConfig
from django.contrib.admin.apps import AdminConfig


class OperationsConfig(AppConfig):
    name = "operations"

    def ready(self) -> None:
        import_module("operations.receivers")
        # Otherwise they reach standard error unformatted and unredacted.
        logging.captureWarnings(True)


class ModerationAdminConfig(AdminConfig):
    default_site = "operations.admin_site.ModerationSite"
