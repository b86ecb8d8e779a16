from urllib.parse import urlsplit

from django.db import models
from django.utils import timezone

from apps.accounts.models import User
from apps.games.models import Game


class Notice(models.Model):
    user = models.ForeignKey(User, models.CASCADE, related_name="notices", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True)  # or else the site's own
    text = models.TextField()
    link = models.CharField(max_length=200)
    made_at = models.DateTimeField()
    read = models.BooleanField(default=False)
    stale = models.BooleanField(default=False)  # what it asked for is done, or no longer wanted
    digest_at = models.DateTimeField(null=True, blank=True)  # while it waits for a daily digest

    class Meta:
        indexes = [
            models.Index(fields=["user", "read"]),
            models.Index(
                "digest_at", name="awaits_digest", condition=models.Q(digest_at__isnull=False)
            ),
        ]

    def __str__(self) -> str:
        return self.text


class Outgoing(models.Model):
    """Something waiting to be sent. It is deleted only once the other end has taken it."""

    made_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    in_hand = models.BooleanField(default=False)  # a worker has it, until `due_at`
    attempts = models.PositiveSmallIntegerField(default=0)
    failure = models.TextField(blank=True)

    class Meta:
        abstract = True


class Letter(Outgoing):
    to = models.EmailField()
    subject = models.TextField()
    body = models.TextField()
    unsubscribe = models.TextField(blank=True)  # an address

    def __str__(self) -> str:
        return f"Letter to {self.to}"


class Dispatch(Outgoing):
    game = models.ForeignKey(Game, models.CASCADE, related_name="dispatches")
    text = models.TextField()
    pings = models.JSONField(default=list)  # the only Discord users whom its text may ping

    def __str__(self) -> str:
        return f"Dispatch to the Discord of game {self.game_id}"


class PushKey(models.Model):
    """A single row. Every device's subscription is tied to it, so it never changes."""

    pem = models.TextField()

    def __str__(self) -> str:
        return "The key that signs pushes"


class Device(models.Model):
    """A browser that takes Web Push. Its keys are in URL-safe base 64, as it gave them."""

    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    name = models.CharField(max_length=60)
    endpoint = models.CharField(max_length=2000, unique=True)
    p256dh = models.CharField(max_length=100)
    auth = models.CharField(max_length=100)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def service(self) -> str:
        return "{0.scheme}://{0.netloc}".format(urlsplit(self.endpoint))


class Push(Outgoing):
    device = models.ForeignKey(Device, models.CASCADE)
    notice = models.ForeignKey(Notice, models.CASCADE)
    service = models.CharField(max_length=300)  # its device's, by which pushes take turns
    urgent = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Push to device {self.device_id}"
