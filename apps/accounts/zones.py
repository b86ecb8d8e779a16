"""Time zones: choosing one, and showing every time in the reader's own."""

from datetime import datetime
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.safestring import SafeString

from apps.accounts.requests import ViewFunction


@cache
def zone_choices() -> list[tuple[str, str]]:
    places = (name for name in available_timezones() if "/" in name and not name.startswith("Etc/"))
    return [(name, name.replace("_", " ")) for name in ["UTC", *sorted(places)]]


def local_time(instant: datetime, zone: str | None = None) -> str:
    there = instant.astimezone(ZoneInfo(zone) if zone else timezone.get_current_timezone())
    year = "" if there.year == timezone.now().year else f" {there.year}"
    return there.strftime(f"%a {there.day} %b{year}, %H:%M %Z")


def time_tag(instant: datetime, zone: str | None = None) -> SafeString:
    return SafeString(f'<time datetime="{instant.isoformat()}">{local_time(instant, zone)}</time>')


def in_the_readers_zone(get_response: ViewFunction) -> ViewFunction:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        with timezone.override(request.user.timezone if request.user.is_authenticated else None):
            return get_response(request)

    return middleware
