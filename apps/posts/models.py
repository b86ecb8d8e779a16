from functools import cached_property

from django.db import models
from django.urls import reverse

from apps.engine.events import Event
from apps.games.models import Entry, Game, Seat

STORY = "story"
TALK = "talk"


class Thread(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="threads")
    slug = models.SlugField()
    title = models.CharField(max_length=80)
    in_character = models.BooleanField()
    tab = models.CharField(max_length=40, blank=True)  # set if it is one of the ruleset's rooms
    audience = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="thread_slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        if self.slug == STORY:
            return reverse("story", args=[self.game_id])
        return reverse("thread", args=[self.game_id, self.slug])


class Post(models.Model):
    """Something a person wrote, an event from the journal, or an event with its actor's prose."""

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    seat = models.CharField(max_length=40, blank=True)
    voice = models.CharField(max_length=60, blank=True)  # the character who speaks, if any
    in_character = models.BooleanField(default=True)
    source = models.TextField(blank=True)
    html = models.TextField(blank=True)
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True)
    event_index = models.PositiveSmallIntegerField(default=0)
    audience = models.TextField(blank=True)
    at = models.DateTimeField()

    class Meta:
        indexes = [models.Index(fields=["thread", "id"])]

    def __str__(self) -> str:
        return f"Post {self.pk}"

    @cached_property
    def event(self) -> Event | None:
        return Event.model_validate(self.entry.events[self.event_index]) if self.entry else None

    @property
    def void(self) -> bool:
        return self.entry is not None and self.entry.void


class Bookmark(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="+")
    read_up_to = models.BigIntegerField()  # a post's id

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "thread"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"Read up to post {self.read_up_to}"
