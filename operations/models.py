from django.db import models


class Probe(models.Model):
    """One row, which /healthz rewrites to learn whether the database still takes writes."""

    filler = models.BinaryField()
