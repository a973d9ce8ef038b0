"""Keeps a web process's calendar up to date, so that no request has to read it."""

import logging
import threading
import time
from importlib import import_module

from django.db import connection

from common.http.refusals import as_refusal

logger = logging.getLogger(__name__)


def start() -> None:
    # Its models can be imported only once Django is set up.
    day_zone = import_module("games.services.day_zone")

    def keep() -> None:
        while True:
            time.sleep(day_zone.READ_EVERY_S)
            try:
                day_zone.keep()
            except Exception as error:
                if not as_refusal(error):  # which logs an outage of the database
                    logger.exception("The turns of the day were not stored")
            finally:
                connection.close()

    threading.Thread(target=keep, name="day-turns", daemon=True).start()
