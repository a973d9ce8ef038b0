from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse


class RowActions(admin.ModelAdmin):  # type: ignore[type-arg]
    """A row's own page has Save only if something can be edited, and may have actions instead."""

    change_form_template = "admin/row.html"

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        is_editable = not set(self.fields or ()) <= set(self.readonly_fields)
        return is_editable and super().has_change_permission(request, obj)

    def actions_for(self, request: HttpRequest, row: Any) -> list[str]:
        """Those of the list's actions that get a button on this row's page."""
        return []

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        row = self.get_object(request, object_id)
        names = self.actions_for(request, row) if row else []
        buttons = {"actions": {name: name.replace("_", " ").capitalize() for name in names}}
        return super().change_view(request, object_id, form_url, buttons)
