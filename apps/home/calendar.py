"""A private calendar feed of one person's deadlines."""

from datetime import UTC, timedelta

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from icalendar import Calendar, Event, Timezone

from apps.accounts.addresses import absolute
from apps.accounts.models import User, new_token
from apps.accounts.requests import signed_in
from apps.engine.protocol import Deadline
from apps.home.agenda import my_tables
from apps.pages.page import GamePage

LOOK_AGAIN = timedelta(hours=1)


def _event(table: GamePage, deadline: Deadline) -> Event:
    owed = [duty for duty in table.agenda.my_duties if table.agenda.limit_of(duty) == deadline]
    link = absolute(table.url(owed[0].page, *owed[0].parts) if owed else table.address)
    event = Event()
    # The same id when it is extended, so that a calendar moves it and does not add another.
    turn = "" if deadline in table.agenda.poll_deadlines else table.stage.turn
    event.add("uid", f"{absolute(table.address)}{turn}/{deadline.name}")
    event.add("dtstamp", table.now)
    founded, timer = table.game.created_at, table.game.clock.timers.get(deadline.name)
    set_at = timer.set_at if timer else founded
    # In seconds, since a count of entries would betray secret moves.
    event.add("sequence", (set_at - founded) // timedelta(seconds=1))
    event.add("last-modified", set_at.astimezone(UTC))
    event.add("dtstart", deadline.at.astimezone(UTC))
    event.add("summary", f"{table.game.title}: {deadline.label}")
    event.add("description", "\n".join([*(table.worded(duty.text) for duty in owed), link]))
    event.add("url", link)
    event.add("transp", "TRANSPARENT")
    return event


@never_cache
def feed(request: HttpRequest, token: str) -> HttpResponse:
    user = get_object_or_404(User, calendar_token=token, is_active=True)
    calendar = Calendar()
    calendar.add("prodid", "-//Turnhall//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Turnhall")
    calendar.add("refresh-interval", LOOK_AGAIN, {"value": "DURATION"})
    with timezone.override(user.timezone):
        for table in (each for each in my_tables(user) if each.game.is_live):
            running = [] if table.game.clock.paused_at else table.agenda.deadlines
            for deadline in (*running, *table.agenda.poll_deadlines):
                calendar.add_component(_event(table, deadline))
    if not calendar.subcomponents:  # RFC 5545 asks for at least one, of any kind
        calendar.add_component(Timezone.from_tzid("UTC"))
    return HttpResponse(calendar.to_ical(), "text/calendar; charset=utf-8")


@require_POST
@signed_in
def change_address(request: HttpRequest, user: User) -> HttpResponse:
    user.calendar_token = "" if "revoke" in request.POST else new_token()
    user.save(update_fields=["calendar_token"])
    return redirect("notice_settings")
