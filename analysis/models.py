from django.db import models

from common import clock
from games.models import Attempt


class Finding(models.Model):
    """What one search of one position found. It is a cache, shared by all players."""

    key = models.CharField(primary_key=True, max_length=64)
    verdict = models.CharField(max_length=16)
    line = models.TextField(blank=True)
    found_at = models.DateTimeField(default=clock.now, db_index=True)


class Plan(models.Model):
    """The winning line that an attempt's hints are following, and the board that it starts on."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True)
    board = models.JSONField()
    line = models.TextField()
