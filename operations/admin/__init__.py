"""Moderation only. Nothing can be added or deleted."""

from django.contrib import admin
from django.contrib.auth.models import Group

from operations.admin import clubs, dailies, players, tournaments

__all__ = ["clubs", "dailies", "players", "tournaments"]

admin.site.unregister(Group)
