"""From what was found to a plan, and from a plan to an import that is under way."""

import secrets
from datetime import datetime

from django.db import transaction

from apps.engine.audiences import EVERYONE, SeatId, only
from apps.engine.events import Refusal
from apps.engine.text import fold, tidy_line
from apps.games.access import audience_column
from apps.games.models import Game
from apps.importing import leases
from apps.importing.models import Import
from apps.importing.plan import IN_CHARACTER, OUT_OF_CHARACTER, Place, Plan
from apps.importing.readers.survey import Survey
from apps.posts.models import Thread
from apps.seating.claiming import ReserveSeat
from apps.turns.write import write

LONGEST_THREAD_TITLE = 80


def suggested(job: Import, survey: Survey) -> Plan:
    """What this GM chose before; or else seats of the same name, and a thread for each thread."""
    present = job.game.seats.filter(present=True)
    seats = {fold(seat.name): seat.key for seat in present}
    seats |= {fold(seat.label): seat.key for seat in present if seat.label}  # whom it was kept for
    plan = Plan(seats={name: seats[fold(name)] for name in survey.authors if fold(name) in seats})
    for each in survey.threads:
        kind = IN_CHARACTER if each.old.in_character else OUT_OF_CHARACTER
        plan.places[each.old.key] = Place(thread=kind, readers=[job.seat.key] * each.old.closed)
    slugs = set(job.game.threads.values_list("slug", flat=True))
    for stored in job.seat.imports.exclude(plan={}).order_by("pk").values_list("plan", flat=True):
        earlier = Plan.model_validate(stored)
        plan.seats |= earlier.seats
        plan.places |= {
            key: place for key, place in earlier.places.items() if place.thread in slugs
        }
        plan.zone = earlier.zone or plan.zone
    return plan


def _keep_seats(job: Import, names: list[str], now: datetime) -> dict[str, SeatId]:
    if not names:
        return {}
    moves = [ReserveSeat(name=name) for name in names]
    write(game_id=job.game_id, now=now, actor=job.seat.key, moves=moves)
    kept = job.game.seats.filter(present=True, user=None, label__in=names)
    return dict(kept.values_list("label", "key"))


def _new_thread(job: Import, title: str, place: Place) -> Thread:
    readers = only(*{job.seat.key, *place.readers}) if place.readers else EVERYONE
    thread = job.game.threads.create(
        slug=f"t{secrets.token_hex(4)}",
        title=tidy_line(title)[:LONGEST_THREAD_TITLE] or "Imported",
        in_character=place.thread == IN_CHARACTER,
        audience=audience_column(readers),
    )
    job.threads.add(thread)
    return thread


@transaction.atomic
def start(job: Import, plan: Plan, *, keep_seats_for: list[str], now: datetime) -> None:
    Game.objects.select_for_update().get(pk=job.game_id)
    total = job.items.exclude(kind="picture").count()
    if not leases.hand_on(job, Import.Stage.IMPORTING, leaving=[Import.Stage.PREVIEW], total=total):
        raise Refusal("That import has been started or discarded already.")
    plan.seats |= _keep_seats(job, keep_seats_for, now)
    for each in Survey.model_validate(job.survey).threads:
        place = plan.places[each.old.key]
        if each.posts and place.thread in (IN_CHARACTER, OUT_OF_CHARACTER):
            place.thread = _new_thread(job, each.old.title, place).slug
    job.plan = plan.model_dump(mode="json")
    job.save(update_fields=["plan"])
