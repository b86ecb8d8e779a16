"""Creating a game or a practice table."""

from collections.abc import Callable, Mapping
from datetime import datetime
from uuid import UUID

from django.db import transaction

from apps.accounts.limits import Limit
from apps.accounts.models import Invitation, User
from apps.engine.audiences import HOST, SeatId
from apps.engine.dice import RandomSource
from apps.engine.events import Event, OpenThread
from apps.engine.moves import Arguments
from apps.games.access import games_run
from apps.games.models import Entry, Game, Seat
from apps.games.records import Clock
from apps.posts.models import STORY, TALK
from apps.turns.listing import Listing
from apps.turns.models import UsedKey
from apps.turns.open_game import OpenGame
from apps.turns.rulesets import RulesetApp


@transaction.atomic
def create_once(user: User, key: UUID, create: Callable[[], Game]) -> Game:
    """Call `create` once for each key.

    The lock also keeps two tabs from passing a limit together.
    """
    User.objects.select_for_update().get(pk=user.pk)
    if earlier := (games_run(user) | user.tables.all()).filter(usedkey__key=key).first():
        return earlier
    Limit.GAMES.spend(user)
    return UsedKey.objects.create(game=create(), key=key).game


@transaction.atomic
def host_game(
    *,
    app: RulesetApp,
    host: User,
    listing: Listing,
    house_rules: Arguments,
    zone: str,
    now: datetime,
    moving_in: bool = False,
) -> Game:
    game = Game(timezone=zone, invitation=Invitation.objects.create(), **listing.model_dump())
    if moving_in:
        game.moving_in, game.clock = True, Clock(paused_at=now, needs_fresh_deadlines=True)
    return _found(game, [Seat(key=HOST, user=host, role=Seat.Role.HOST)], app, house_rules, now)


@transaction.atomic
def create_practice_table(
    *,
    app: RulesetApp,
    owner: User | None,
    listing: Listing,
    players: Mapping[SeatId, str],
    house_rules: Arguments,
    zone: str,
    now: datetime,
) -> Game:
    """Create a practice table: it has its own clock, and seats with names but no users."""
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
    state = app.rules.opening(house_rules=house_rules, now=now)
    game.state = (app.rules.take_up(state) if game.moving_in else state).model_dump(mode="json")
    game.save()
    for seat in seats:
        seat.game = game
    Seat.objects.bulk_create(seats)
    threads = (OpenThread(STORY, "Story", True), OpenThread(TALK, "Table talk", False))
    opening = Event(kind="found", text="The table is laid.", quiet=True, effects=threads)
    opened = OpenGame(game, seats, now=now, source=RandomSource())
    opened.record(
        kind=Entry.Kind.TABLE, move="found", actor=HOST, events=[opening, *opened.reseat()]
    )
    return game
