from django.db import models
from django.db.models.functions import Coalesce

from apps.accounts.models import User
from apps.games.models import Game

LONGEST_TITLE = 100

# A page's protection is one of these, or the name of a role that it is locked to.
MEMBERS, GMS, SECRET = "members", "gms", "secret"


class Page(models.Model):
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="pages")
    title = models.CharField(max_length=LONGEST_TITLE)
    protection = models.CharField(max_length=60, default=MEMBERS)
    beside = models.CharField(max_length=100, blank=True)  # the rule page that it is a note on
    source = models.TextField(blank=True)  # without its private passages, as `html` is
    passages = models.JSONField(default=list)
    html = models.TextField(blank=True)
    contents = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.title

    @property
    def secret(self) -> bool:
        return self.protection == SECRET


class Title(models.Model):
    """A name that leads to a page: its own, or one that it had.

    Secret titles are a set apart, or a player could find one by trying to take it.
    """

    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    key = models.TextField()
    secret = models.BooleanField()
    page = models.ForeignKey(Page, models.CASCADE, related_name="titles")

    class Meta:
        constraints = [
            models.UniqueConstraint(Coalesce("game", 0), "key", "secret", name="one_page_a_title")
        ]

    def __str__(self) -> str:
        return self.key


class Revision(models.Model):
    page = models.ForeignKey(Page, models.CASCADE, related_name="revisions")
    title = models.CharField(max_length=LONGEST_TITLE)
    source = models.TextField(blank=True)
    passages = models.JSONField(default=list)
    audience = models.TextField(blank=True, default="")  # not all, if only passages changed
    sealed = models.BooleanField(default=False)  # it shows words that were later made private
    summary = models.TextField(blank=True)
    secret = models.BooleanField()  # written while hidden, and hidden still if the page is shown
    seat = models.CharField(max_length=40, blank=True)  # its author, in a game
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True)  # or on the site
    by = models.CharField(max_length=60, blank=True, default="")  # or on the wiki that it came from
    at = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.title} at {self.at}"


class Link(models.Model):
    page = models.ForeignKey(Page, models.CASCADE, related_name="links")
    key = models.TextField()

    def __str__(self) -> str:
        return self.key


class Excerpt(models.Model):
    """The words of a page or of one private passage, as the search index reads them."""

    page = models.ForeignKey(Page, models.CASCADE, related_name="excerpts")
    audience = models.TextField(blank=True, default="")
    words = models.TextField()

    def __str__(self) -> str:
        return self.words[:60]
