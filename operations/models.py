from django.db import models


class Probe(models.Model):
    """One row, which /healthz rewrites to learn whether the database still takes writes."""

    filler = models.BinaryField()


class KeyFingerprint(models.Model):
    """One row, by which a start can tell whether it has the site's secret key."""

    digest = models.CharField(max_length=64)
