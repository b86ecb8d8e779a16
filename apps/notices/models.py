from django.db import models
from django.utils import timezone

from apps.accounts.models import User
from apps.games.models import Game


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices")
    game = models.ForeignKey(Game, models.CASCADE)
    text = models.TextField()
    link = models.CharField(max_length=200)
    made_at = models.DateTimeField()
    read = models.BooleanField(default=False)

    class Meta:
        indexes = [models.Index(fields=["user", "read"])]

    def __str__(self) -> str:
        return self.text


class Letter(models.Model):
    """Mail that has not left yet. The row goes only once the mail server has taken it."""

    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    failure = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"Letter to {self.to}"
