from datetime import datetime
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse

from apps.accounts.models import Invitation, User
from apps.engine.audiences import Viewer
from apps.games.records import Clock, OrderedJSONField, QuickEncoder, Reopened, record_field


class Game(models.Model):
    class Kind(models.TextChoices):
        LIVE = "live"
        PRACTICE = "practice"
        EXAMPLE = "example"

    class Admission(models.TextChoices):
        OPEN = "open", "Open to all"
        APPLICATION = "application", "By application"
        INVITATION = "invitation", "By invitation"

    title = models.CharField(max_length=80)
    pitch = models.TextField(blank=True)
    ruleset = models.CharField(max_length=40)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.LIVE)
    timezone = models.CharField(max_length=64, default="UTC")
    is_public = models.BooleanField(default=False)
    admission = models.CharField(max_length=12, choices=Admission, default=Admission.INVITATION)
    seat_limit = models.PositiveSmallIntegerField(default=6)  # besides the host's
    invitation = models.OneToOneField(Invitation, models.SET_NULL, null=True, blank=True)
    spectator_link = models.OneToOneField(
        Invitation, models.SET_NULL, null=True, blank=True, related_name="to_watch"
    )
    is_followed = models.BooleanField(default=False)  # or once was: it spares each move a query
    created_at = models.DateTimeField()
    finished_at = models.DateTimeField(null=True, blank=True)
    discord = models.CharField(max_length=200, blank=True)  # a webhook's "id/token"
    open_reports = models.PositiveIntegerField(default=0)  # that wait for its GMs

    banner = models.CharField(max_length=64, blank=True)  # a picture's token
    recap = models.TextField(blank=True)  # pinned over the story
    recap_html = models.TextField(blank=True)
    moving_in = models.BooleanField(default=False)  # its GM is still entering the position

    state = models.JSONField(encoder=QuickEncoder)
    state_version = models.PositiveSmallIntegerField()
    last_entry = models.PositiveIntegerField(default=0)
    last_roll = models.PositiveIntegerField(default=0)
    last_roll_in_posts = models.PositiveIntegerField(default=0)
    rewinds = models.PositiveIntegerField(default=0)
    reopened: Reopened | None = record_field(Reopened, optional=True)

    # Copied from the state on each write, so that lists need not open it.
    stage = models.CharField(max_length=200, blank=True)
    pace = models.CharField(max_length=200, blank=True)
    turn_hours = models.PositiveIntegerField(null=True, blank=True)  # 0 with no clock
    system = models.CharField(max_length=200, blank=True)

    next_deadline = models.DateTimeField(null=True, blank=True)
    clock: Clock = record_field(Clock)
    # When the scheduler next has work here: a deadline, a reminder, a pause, or another try.
    wake_at = models.DateTimeField(null=True, blank=True, db_index=True)
    failure = models.TextField(blank=True)

    # Practice tables and examples
    own_clock = models.DateTimeField(null=True, blank=True)
    owner = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="tables")
    acting_seat = models.CharField(max_length=40, blank=True)  # the seat that the owner is playing
    example_digest = models.CharField(max_length=64, blank=True)

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("story", args=[self.pk])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)

    @property
    def is_live(self) -> bool:
        return self.kind == self.Kind.LIVE

    @property
    def is_practice(self) -> bool:
        return self.kind == self.Kind.PRACTICE

    @property
    def is_example(self) -> bool:
        return self.kind == self.Kind.EXAMPLE

    def time_at(self, now: datetime) -> datetime:
        """The game's time when the real time is `now`. A practice table keeps its own."""
        return self.own_clock or now


class Seat(models.Model):
    class Role(models.TextChoices):
        HOST = "host", "GM"
        CO_GM = "co_gm", "Co-GM"
        PLAYER = "player", "Player"

    class Mail(models.TextChoices):
        AT_ONCE = "at_once", "At once"
        DAILY = "daily", "In a daily digest"
        OFF = "off", "Never"

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats")
    key = models.CharField(max_length=40)  # the seat's id in state, journal and audiences
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="seats")
    # Its name while it has no user. It stays once it is claimed, to say whom it was kept for.
    label = models.CharField(max_length=60, blank=True)
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    present = models.BooleanField(default=True)
    barred = models.BooleanField(default=False)
    claim = models.OneToOneField(Invitation, models.SET_NULL, null=True, blank=True)  # its link
    used_claim = models.CharField(max_length=64, blank=True)  # the link by which it was taken
    has_drafts = models.BooleanField(default=False)  # spares most pages a query for them
    minded = models.BooleanField(default=False)  # the GMs play it
    claimed = models.BooleanField(default=False)  # taken by its own link, and not by joining
    needs_gm = models.BooleanField(default=False)  # a latecomer to welcome, or a leaver to settle
    mail = models.CharField(max_length=10, choices=Mail, default=Mail.AT_ONCE)
    wants_ping = models.BooleanField(default=False)  # in the Discord channel, at their move
    portraits = models.JSONField(default=dict, blank=True)  # name and token, by folded name
    colours = models.JSONField(default=dict, blank=True)  # name and ink, likewise

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["game", "key"], name="seat_key_unique"),
            models.UniqueConstraint(
                fields=["game", "user"], condition=models.Q(present=True), name="one_seat_each"
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        return self.user.username if self.user else self.label or "A former member"

    @property
    def voices(self) -> dict[str, dict[str, str]]:
        """Those that have a portrait or a colour of speech."""
        keys = {**self.portraits, **self.colours}
        return {key: self.portraits.get(key, {}) | self.colours.get(key, {}) for key in keys}

    @property
    def is_host(self) -> bool:
        return self.role == self.Role.HOST

    @property
    def takes_a_place(self) -> bool:
        """Whether it counts against the game's limit. One whose link is out is spoken for."""
        return (self.present or self.claim_id is not None) and not self.is_host

    @property
    def is_gm(self) -> bool:
        return self.role != self.Role.PLAYER

    @property
    def viewer(self) -> Viewer:
        return Viewer(self.key, self.is_gm)


class SeatRequest(models.Model):
    """An application to join, until a GM answers it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seat_requests")
    user = models.ForeignKey(User, models.CASCADE, verbose_name="applicant")
    message = models.TextField(blank=True)
    made_at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="one_request_each")]

    def __str__(self) -> str:
        return f"{self.user} for {self.game}"


class Remark(models.Model):
    """Talk between an applicant and the GMs. It becomes a private thread if they are admitted."""

    request = models.ForeignKey(SeatRequest, models.CASCADE, related_name="remarks")
    seat = models.CharField(max_length=40, blank=True)  # a GM's; empty for the applicant
    text = models.TextField()
    at = models.DateTimeField()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"Remark {self.pk}"


class Entry(models.Model):
    """One line of a game's journal. It can become void, or pass to a seat's former holder."""

    class Kind(models.TextChoices):
        MOVE = "move"
        DEADLINE = "deadline"
        TABLE = "table"  # seats, the clock and rewinds, none of which a rewind undoes

    game = models.ForeignKey(Game, models.CASCADE, related_name="entries")
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    at = models.DateTimeField()
    actor = models.CharField(max_length=40, blank=True)  # a seat's key; empty for the site
    former_seat = models.CharField(max_length=40, blank=True)  # if the actor's has changed hands
    move = models.CharField(max_length=60)
    arguments = OrderedJSONField(default=dict)  # a reopened turn makes the move again from them
    events = models.JSONField(default=list)
    patch = models.JSONField(default=list)  # from the state before to the state after
    snapshot = models.JSONField(null=True, blank=True)  # or else the whole state after
    state_version = models.PositiveSmallIntegerField()
    void = models.BooleanField(default=False)
    # If it is a move that was made again after a reopened turn, the number that it first had.
    first_made = models.PositiveIntegerField(null=True, blank=True)
    dice_kept = models.BooleanField(default=False)  # it is void, but its rolls still count

    class Meta:
        verbose_name_plural = "entries"
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="entry_number")]

    def __str__(self) -> str:
        return f"Entry {self.number}: {self.move}"

    @property
    def maker(self) -> str:
        """The seat whose name it stands under."""
        return self.former_seat or self.actor

    @property
    def deed(self) -> str:
        return self.move.replace("_", " ")


class Roll(models.Model):
    """One roll of dice in a game's log. Its faces are never changed."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="rolls")
    log = models.CharField(max_length=10, default="rules")  # one of `engine.dice.Log`
    number = models.PositiveIntegerField()
    entry = models.ForeignKey(Entry, models.CASCADE, related_name="rolls")
    post = models.ForeignKey("posts.Post", models.CASCADE, null=True, related_name="rolls")
    seat = models.CharField(max_length=40, blank=True)
    label = models.CharField(max_length=300)
    sides = models.PositiveIntegerField()
    faces = models.JSONField()
    audience = models.TextField(blank=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "log", "number"],
                condition=models.Q(number__gt=0),
                name="roll_in_log",
            )
        ]

    def __str__(self) -> str:
        return f"Roll {self.number}"


class Follower(models.Model):
    """Someone with no seat who keeps up with a game's story, and sees what a visitor would."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="followers", db_index=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="follows")
    invited = models.BooleanField(default=False)  # a spectator, who can read it while it is private
    read_up_to = models.BigIntegerField(default=0)  # a post's id
    told = models.BooleanField(default=False)  # that there is more

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "user"], name="follows_once")]

    def __str__(self) -> str:
        return str(self.user)
