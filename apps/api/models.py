import hashlib

from django.db import models
from django.utils import timezone

from apps.accounts.models import User
from apps.games.models import Game


def digest_of(secret: str) -> str:
    """The secret is long and random, so a fast hash is enough."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class Token(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True)  # or else all of theirs
    may_move = models.BooleanField(default=False)
    made_at = models.DateTimeField(default=timezone.now)
    used_on = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name
