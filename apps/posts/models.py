from functools import cached_property
from typing import Any

from django.db import models
from django.urls import reverse

from apps.accounts.models import User
from apps.engine.audiences import NOBODY
from apps.engine.events import Event
from apps.games.access import audience_column
from apps.games.models import Entry, Game, Seat
from apps.markup.inlays import Shown
from apps.posts.body import Body

STORY = "story"
TALK = "talk"
EPILOGUE = "epilogue"
NEVER_EDITED = audience_column(NOBODY)


class Thread(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, related_name="threads")
    slug = models.SlugField()
    title = models.CharField(max_length=80)
    in_character = models.BooleanField()
    tab = models.CharField(max_length=40, blank=True)  # set if it is one of the ruleset's rooms
    audience = models.TextField(blank=True)
    watchers = models.JSONField(default=list, blank=True)  # seats
    last_post = models.BigIntegerField(default=0)  # an id, whoever may read it
    open_posts = models.IntegerField(default=0)  # with no audience of their own

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "slug"], name="thread_slug")]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        if self.slug == STORY:
            return reverse("story", args=[self.game_id])
        return reverse("thread", args=[self.game_id, self.slug])

    @property
    def closes_with_the_game(self) -> bool:
        return self.in_character and self.slug != EPILOGUE


class Post(models.Model):
    """Something a person wrote, an event from the journal, or an event with its actor's prose."""

    class Gone(models.TextChoices):
        DELETED = "deleted"
        HIDDEN = "hidden"

    thread = models.ForeignKey(Thread, models.CASCADE, related_name="posts", db_index=False)
    seat = models.CharField(max_length=40, blank=True)
    voice = models.CharField(max_length=60, blank=True)  # the character who speaks, if any
    in_character = models.BooleanField(default=True)
    source = models.TextField(blank=True)
    html = models.TextField(blank=True)  # without its private passages
    inlays = models.JSONField(null=True, blank=True)  # those, and its dice
    entry = models.ForeignKey(Entry, models.CASCADE, null=True, blank=True)
    event_index = models.PositiveSmallIntegerField(default=0)
    audience = models.TextField(blank=True)
    at = models.DateTimeField()
    edited_for = models.TextField(
        blank=True, default=NEVER_EDITED
    )  # who can tell that it was edited
    gone = models.CharField(max_length=10, choices=Gone, blank=True)
    why_hidden = models.TextField(blank=True)
    about = models.CharField(max_length=100, blank=True)  # the key by which a view points to it
    headline = models.BooleanField(default=False)  # its event opens a chapter
    # Threads are in order of this, then of id. Only posts brought from elsewhere are below 0.
    place = models.BigIntegerField(default=0)

    class Meta:
        indexes = [
            models.Index("thread", "place", "id", "audience", name="post_order"),
            models.Index(
                "thread", "audience", name="post_private", condition=~models.Q(audience="")
            ),
            models.Index("thread", name="post_headline", condition=models.Q(headline=True)),
            models.Index(fields=["thread", "id"]),
            models.Index("about", name="post_about", condition=~models.Q(about="")),
        ]

    def __str__(self) -> str:
        return f"Post {self.pk}"

    @property
    def stored_event(self) -> dict[str, Any]:
        return dict(self.entry.events[self.event_index]) if self.entry else {}

    @cached_property
    def event(self) -> Event | None:
        return Event.model_validate(self.stored_event) if self.entry else None

    @property
    def body(self) -> Body:
        return Body.stored(self.html, self.inlays)

    @property
    def void(self) -> bool:
        return self.entry is not None and self.entry.void


class Version(models.Model):
    """A post as it was before an edit."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="versions")
    html = models.TextField(blank=True)
    inlays = models.JSONField(null=True, blank=True)
    until = models.DateTimeField()
    sealed = models.BooleanField(default=False)  # it may show what a later edit made private

    def __str__(self) -> str:
        return f"Post {self.post_id} until {self.until}"

    @property
    def body(self) -> Body:
        return Body.stored(self.html, self.inlays)


class Picture(models.Model):
    """An upload. It is kept in the database, so that every process and every backup has it.

    One with no game was uploaded by somebody with no seat, and opens for whoever has its address.
    """

    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="pictures")
    seat = models.CharField(max_length=40, blank=True)
    token = models.CharField(max_length=64, unique=True)
    webp = models.BinaryField()
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    has_large = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.token

    def get_absolute_url(self) -> str:
        return reverse("picture", args=[self.game_id, self.token])

    @property
    def shown(self) -> Shown:
        large = reverse("large_picture", args=[self.token]) if self.has_large else ""
        return Shown(self.get_absolute_url(), large, (self.width, self.height))


class LargeCopy(models.Model):
    """A picture at its full size, which is loaded only when it is opened."""

    picture = models.OneToOneField(Picture, models.CASCADE, related_name="large")
    webp = models.BinaryField()

    def __str__(self) -> str:
        return f"Large copy of picture {self.picture_id}"


class Excerpt(models.Model):
    """A part of a post that has one audience: its words for searching, and its pictures."""

    post = models.ForeignKey(Post, models.CASCADE, related_name="excerpts")
    audience = models.TextField(blank=True)
    words = models.TextField()
    pictures = models.ManyToManyField(Picture, related_name="excerpts")

    def __str__(self) -> str:
        return f"Part of post {self.post_id}"


class Draft(models.Model):
    """Text in a box that has not been sent. A box open in two tabs can have two."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="drafts")
    place = models.CharField(max_length=64)
    text = models.TextField()
    beside = models.JSONField(default=dict)  # the form's other fields, such as who it is for
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Draft of {self.at}"


class FormDraft(models.Model):
    """Unsent text that is not for a post, such as a wiki page or a pitch."""

    user = models.ForeignKey(User, models.CASCADE, related_name="form_drafts", db_index=False)
    place = models.CharField(max_length=300)  # its page's address, and its field
    text = models.TextField()
    at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "place"], name="one_form_draft")]

    def __str__(self) -> str:
        return f"Draft of {self.at}"


class Report(models.Model):
    """A complaint about a post. It holds the post as its reporter saw it, and no more of it."""

    BY_STAFF = "The site's staff have taken it down."

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    post = models.ForeignKey(Post, models.CASCADE, related_name="+")
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    to_staff = models.BooleanField()  # or else to the game's GMs
    upheld = models.BooleanField(default=False)  # kept, so that its GM can show the post again
    reason = models.TextField()
    text = models.TextField()
    html = models.TextField(blank=True, default="")
    pictures = models.ManyToManyField(Picture, related_name="reports")
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Report on post {self.post_id}"


class Bookmark(models.Model):
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="+", db_index=False)
    thread = models.ForeignKey(Thread, models.CASCADE, related_name="bookmarks")
    read_up_to = models.BigIntegerField()  # a post's id

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "thread"], name="one_bookmark")]

    def __str__(self) -> str:
        return f"Read up to post {self.read_up_to}"
