"""When a game's rules raise an error, it is logged, and its GMs and the site's staff are told."""

import logging
from datetime import datetime, timedelta

from django.db import DatabaseError, InterfaceError
from django.urls import reverse

from apps.accounts.models import User
from apps.games.models import Game, Seat
from apps.notices.sending import NewNotice, alert, alert_staff, notify

logger = logging.getLogger(__name__)

TRY_AGAIN = timedelta(seconds=60)
STUCK = (
    "The site's rules failed at this game's deadline, so its moves must wait. The staff have been "
    "told, and it is tried again each minute. Talk goes on, and a GM can pause, extend, correct "
    "or rewind."
)
FAILED = (
    "The site failed while making that move, so nothing was changed. The GM and the staff have "
    "been told."
)


def is_a_fault_in(game: Game, error: Exception) -> bool:
    """Whether to blame the rules and carry on. At a practice table, the error is raised instead."""
    return game.is_live and not isinstance(error, DatabaseError | InterfaceError)


def flag_deadline(game: Game, error: Exception, *, now: datetime) -> None:
    """Mark a game as stuck and plan another try. Its GMs are told only the first time."""
    logger.error("Game %s could not meet its deadline", game.pk, exc_info=error)
    if not game.failure:
        gms = game.seats.filter(present=True).exclude(role=Seat.Role.PLAYER)
        link = reverse("seats", args=[game.pk])
        notices = [NewNotice(s.user, STUCK, link, urgent=True, seat=s) for s in gms if s.user]
        notify(game, notices, now=now)
        _tell_staff(game, error, now)
    game.failure, game.wake_at = type(error).__name__, now + TRY_AGAIN
    game.save(update_fields=["failure", "wake_at"])


def flag_failure(game: Game, error: Exception, *, now: datetime) -> None:
    """Flag a game, and tell its GMs and the staff, but not what failed, as that may be secret."""
    logger.error("Game %s failed in a move or on a page", game.pk, exc_info=error)
    game.failure = type(error).__name__
    Game.objects.filter(pk=game.pk).update(failure=game.failure)
    seats = game.seats.filter(present=True).exclude(role=Seat.Role.PLAYER)
    gms = User.objects.filter(pk__in=seats.values("user"))
    advice = "The staff have been told. Check the sheets, and correct or rewind if need be."
    link = reverse("seats", args=[game.pk])
    alert(gms, "The site's rules failed in this game.", advice, link=link, game=game, now=now)
    _tell_staff(game, error, now)


def _tell_staff(game: Game, error: Exception, now: datetime) -> None:
    detail = f"The log has the {type(error).__name__} and where it arose."
    alert_staff(f"The rules failed in game {game.pk}.", detail, now=now)
