"""The storyteller's queues. Each row mirrors something in a game's state, which is the truth."""

from django.db import models


class Waiting(models.Model):
    game = models.ForeignKey("games.Game", models.CASCADE, related_name="+")
    ref = models.TextField()  # says which thing in the state it is
    name = models.TextField()
    summary = models.TextField()
    details = models.JSONField(default=list)  # pairs of a heading and a text
    terms = models.JSONField(default=dict)  # the arguments of a ruling on it, as they stand
    status = models.CharField(max_length=10, default="pending")
    audience = models.TextField()  # the GMs who may know of it

    class Meta:
        abstract = True
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class DomainApplication(Waiting):
    pass


class UnratedWork(Waiting):
    class Meta(Waiting.Meta):
        verbose_name = "change to the world"
        verbose_name_plural = "changes to the world"


class HeroIntervention(Waiting):
    pass


class CharmInvocation(Waiting):
    class Meta(Waiting.Meta):
        verbose_name = "Charm"
