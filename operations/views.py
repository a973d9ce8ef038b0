import hmac

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, REGISTRY, generate_latest

from common import clock
from common.errors import Code, Refusal, database_unavailable
from common.http.priorities import with_priority
from common.http.refusals import as_refusal
from common.http.replies import Refused
from games.services import reserve
from operations.gauges import ServiceGauges
from operations.services import probing


@with_priority(None)
@require_safe
def health(request: HttpRequest) -> HttpResponse:
    """A move needs the database and nothing else. A first game needs its deal, too."""
    try:
        if probing.awaits_first_deals(clock.now()):
            return Refused(reserve.not_ready("The first batch of deals"))
        if probing.can_write():
            return JsonResponse({"status": "ok"})
    except DatabaseError as error:
        return Refused(as_refusal(error) or database_unavailable())
    message = "The database takes no writes. Its disk may be full."
    return Refused(Refusal(Code.UNAVAILABLE, message, retry_after=5))


@with_priority(None)
@require_safe
def readiness(request: HttpRequest) -> HttpResponse:
    """Whether everything works, where /healthz says only that a move can be taken."""
    parts = probing.readiness(clock.now())
    if failing := sorted(name for name, works in parts.items() if not works):
        message = f"Not ready: {', '.join(failing)}."
        return Refused(Refusal(Code.UNAVAILABLE, message, retry_after=5).having({"parts": parts}))
    return JsonResponse({"status": "ok", "parts": parts})


@with_priority(None)
@require_safe
def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    shown = request.headers.get("Authorization", "")
    if not hmac.compare_digest(shown.encode(), f"Bearer {settings.METRICS_TOKEN}".encode()):
        message = "Send FACEUP_METRICS_TOKEN as the header 'Authorization: Bearer TOKEN'."
        return Refused(Refusal(Code.NOT_AUTHENTICATED, message))
    figures = generate_latest(REGISTRY) + generate_latest(ServiceGauges())
    return HttpResponse(figures, content_type=CONTENT_TYPE_PLAIN_0_0_4)
