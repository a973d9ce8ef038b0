from django.urls import path
from rest_framework.request import Request
from rest_framework.views import APIView

from accounts.authentication import caller
from common import clock
from common.errors import Code
from common.http.ratelimit import address_of
from common.http.replies import Created, Ok
from common.http.schema import EXAMPLE_ID, operation
from reports import inputs, selectors, services
from reports.replies import ReportJson, report_json


class Reports(APIView):
    @operation(
        "report",
        "Report a name or a result to the site's host",
        [Code.NOT_FOUND, Code.RATE_LIMITED],
        body=inputs.NewReport,
        example_bodies={
            "A name": {"player": EXAMPLE_ID},
            "A daily's result": {"player": EXAMPLE_ID, "game": "saratoga", "date": "today"},
        },
    )
    def post(self, request: Request) -> Ok[ReportJson] | Created[ReportJson]:
        """Name one of `player`, `club`, `tournament`, `result`, `replay` and `race`.

        Twice makes one.
        """
        wanted, reporter = inputs.NewReport.read(request.data), caller(request)
        subject = selectors.subject_of(wanted, reporter, clock.now())
        report, is_new = services.make(reporter, subject, wanted["note"], address_of(request))
        return Created(report_json(report)) if is_new else Ok(report_json(report))


urlpatterns = [path("reports", Reports.as_view())]
