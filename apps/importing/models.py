from django.db import models

from apps.games.models import Game, Seat
from apps.posts.models import Picture, Post, Thread
from apps.wiki.models import Revision, Title


class Import(models.Model):
    """One upload, from its reading to its last post."""

    class Stage(models.TextChoices):
        READING = "reading"
        FAILED = "failed"
        PREVIEW = "preview"
        IMPORTING = "importing"
        DONE = "done"
        UNDOING = "undoing"

    game = models.ForeignKey(Game, models.CASCADE, related_name="imports")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="imports")  # the GM's
    name = models.TextField()  # of its first file
    at = models.DateTimeField()
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.READING)
    # When a worker next has work here. See `leases`.
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)
    worker = models.CharField(max_length=32, blank=True)
    tries = models.PositiveSmallIntegerField(default=0)  # since it last got on
    done = models.PositiveIntegerField(default=0)
    total = models.PositiveIntegerField(default=0)
    failure = models.TextField(blank=True)
    survey = models.JSONField(default=dict)
    plan = models.JSONField(default=dict)
    threads = models.ManyToManyField(Thread, related_name="+")  # that it made
    pictures = models.ManyToManyField(Picture, related_name="+")
    titles = models.ManyToManyField(Title, related_name="+")  # of redirects

    def __str__(self) -> str:
        return self.name

    @property
    def is_running(self) -> bool:
        return self.stage in (self.Stage.READING, self.Stage.IMPORTING, self.Stage.UNDOING)


class Piece(models.Model):
    """Part of an uploaded file. It is stored here, as the worker may be on another machine."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="pieces")
    file = models.PositiveSmallIntegerField()
    name = models.TextField()
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name


class Item(models.Model):
    """A post, a version of a page or a picture, that has been read and waits to be imported."""

    job = models.ForeignKey(Import, models.CASCADE, related_name="items", db_index=False)
    kind = models.CharField(max_length=10)
    origin = models.CharField(max_length=32)
    alias = models.CharField(max_length=32, blank=True)
    group = models.CharField(max_length=32, blank=True)  # its thread, or its page
    author = models.CharField(max_length=60, blank=True)
    hidden = models.BooleanField(default=False)  # all or part of it arrives closed
    at = models.DateTimeField(null=True, blank=True)  # of a version
    record = models.TextField(blank=True)
    picture = models.BinaryField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["job", "origin"], name="read_once")]
        indexes = [
            models.Index(fields=["job", "kind", "id"]),
            models.Index(fields=["job", "alias"]),
            models.Index(fields=["job", "group"]),
        ]

    def __str__(self) -> str:
        return self.origin


class Brought(models.Model):
    """What an import made, and from what. So nothing is added twice, and it can be undone."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    job = models.ForeignKey(Import, models.CASCADE, related_name="brought")
    origin = models.CharField(max_length=32)
    alias = models.CharField(max_length=32, blank=True)
    group = models.CharField(max_length=32, blank=True)
    post = models.ForeignKey(Post, models.CASCADE, null=True, related_name="+")
    revision = models.ForeignKey(Revision, models.CASCADE, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "origin"], name="brought_once")]
        indexes = [models.Index(fields=["game", "alias"]), models.Index(fields=["game", "group"])]

    def __str__(self) -> str:
        return self.origin
