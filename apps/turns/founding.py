"""Bringing a game into being."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db import transaction

from apps.accounts.models import Invitation, User
from apps.engine.audiences import SeatId
from apps.engine.dice import RandomSource
from apps.engine.events import Event, OpenThread
from apps.engine.moves import Arguments
from apps.games.access import games_run
from apps.games.models import Entry, Game, Seat
from apps.posts.models import STORY, TALK
from apps.turns.book import Book
from apps.turns.moves.listing import Listing
from apps.turns.rulesets import RulesetApp

HOST: SeatId = "gm"
DOUBLE_TAP = timedelta(seconds=5)


@transaction.atomic
def host_game(
    *,
    app: RulesetApp,
    host: User,
    listing: Listing,
    house_rules: Arguments,
    zone: str,
    now: datetime,
) -> Game:
    # A double tap on the form would otherwise lay two tables.
    User.objects.select_for_update().get(pk=host.pk)
    twins = games_run(host).filter(ruleset=app.label, timezone=zone, **listing.model_dump())
    if twin := twins.filter(created_at__gt=now - DOUBLE_TAP, last_entry=1).first():
        return twin
    game = Game(timezone=zone, invitation=Invitation.objects.create(), **listing.model_dump())
    return _found(game, [Seat(key=HOST, user=host, role=Seat.Role.HOST)], app, house_rules, now)


@transaction.atomic
def lay_table(
    *,
    app: RulesetApp,
    owner: User | None,
    listing: Listing,
    players: Mapping[SeatId, str],
    house_rules: Arguments,
    zone: str,
    now: datetime,
) -> Game:
    """A game with a clock of its own, and seats that have names but no users."""
    game = Game(
        kind=Game.Kind.PRACTICE,
        title=listing.title,
        pitch=listing.pitch,
        owner=owner,
        own_clock=now,
        timezone=zone,
        seat_limit=len(players),
    )
    seats = [Seat(key=HOST, label="The GM", role=Seat.Role.HOST)]
    seats += [Seat(key=key, label=label) for key, label in players.items()]
    return _found(game, seats, app, house_rules, now)


def _found(
    game: Game, seats: list[Seat], app: RulesetApp, house_rules: Arguments, now: datetime
) -> Game:
    game.ruleset, game.created_at, game.state_version = app.label, now, app.rules.state_version
    game.state = app.rules.opening(house_rules=house_rules, now=now).model_dump(mode="json")
    game.save()
    for seat in seats:
        seat.game = game
    Seat.objects.bulk_create(seats)
    threads = (OpenThread(STORY, "Story", True), OpenThread(TALK, "Table talk", False))
    opening = Event(kind="found", text="The table is laid.", quiet=True, effects=threads)
    Book(game, now=now, source=RandomSource()).record(
        kind=Entry.Kind.TABLE, move="found", actor=HOST, events=[opening]
    )
    return game
