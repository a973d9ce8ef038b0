from celery import shared_task

from chat.services import delivery


@shared_task(name="chat.sweep")
def sweep() -> None:
    delivery.sweep()


@shared_task(name="chat.send")
def send() -> None:
    delivery.send_due()
