import logging
from concurrent.futures import ThreadPoolExecutor

from celery import shared_task

from chat.services import delivery
from common.http.threads import release_connection

logger = logging.getLogger(__name__)

# On a worker's own thread, a slow chat service would hold up a tally or a hint, and a clean-up or a
# search would hold up a post.
_sender = ThreadPoolExecutor(1, thread_name_prefix="chat")


@shared_task(name="chat.sweep")
def sweep() -> None:
    _sender.submit(_send_due)


def _send_due() -> None:
    try:
        delivery.send_due()
    except Exception:
        logger.exception("The posts to chats failed, and the next sweep goes on with them")
    finally:
        release_connection()
