from django.db import models

from apps.games.models import Game


class Pulse(models.Model):
    """A single row: when the scheduler last swept."""

    swept_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Last sweep at {self.swept_at}"


class Outage(models.Model):
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Outage from {self.began_at} to {self.ended_at}"


class UsedKey(models.Model):
    """A form that has been acted on, so that sending it again does nothing."""

    game = models.ForeignKey(Game, models.CASCADE, db_index=False)
    key = models.UUIDField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="key_used_once")]

    def __str__(self) -> str:
        return str(self.key)
