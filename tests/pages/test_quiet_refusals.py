"""What Django itself refuses is the sender's business: they are told why, and the log is not."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

FORM = "application/x-www-form-urlencoded"
FIELDS = "&".join(f"f{number}=1" for number in range(2000))


@pytest.mark.parametrize(
    ("send", "cause"),
    [
        (lambda c: c.post("/account/sign-in", FIELDS, content_type=FORM), "1,000 fields"),
        (lambda c: c.get(f"/leaderboards/saratoga?{FIELDS}"), "1,000 fields"),
        (lambda c: c.get(f"/api/v1/tournaments?{FIELDS}"), "1,000 fields"),
        (lambda c: c.post("/clubs", {"f": [SimpleUploadedFile("f", b"")] * 101}), "100 files"),
        (lambda c: c.post("/clubs", "x", content_type="multipart/form-data; a=b"), "malformed"),
        (lambda c: c.post("/clubs", "x", content_type=f"{FORM}; charset=latin-1"), "malformed"),
        (lambda c: c.get("/admin/accounts/player/?password__startswith=m"), "malformed"),
        (lambda c: c.get("/admin/accounts/player/?_to_field=password"), "malformed"),
        (lambda c: c.get("/admin/accounts/player/add/"), "may not"),
    ],
)
def test_a_refusal_names_its_cause_and_logs_nothing(
    db, client, django_user_model, caplog, send, cause
):
    client.force_login(django_user_model.objects.create_superuser("Mod"))
    reply = send(client)
    assert (reply.status_code in (400, 403), cause in reply.text) == (True, True)
    assert caplog.records == []
