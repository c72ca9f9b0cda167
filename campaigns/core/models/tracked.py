from collections.abc import Iterable
from typing import TypeAlias

from django.db import models

# A live topic, and who is told of it: everyone, the GMs alone, or also one member (by id).
Topic: TypeAlias = tuple[str, int]
EVERYONE, GMS = -1, 0


class Tracked(models.Model):
    """A row whose changes go through the log. It is only ever marked as deleted."""

    deleted = models.BooleanField(default=False)

    class Meta:
        abstract = True

    def topics(self) -> Iterable[Topic]:
        """What must be drawn again when this row changes. Asked before and after the change."""
        return ()
