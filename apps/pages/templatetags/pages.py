"""Tags and filters that every template has without loading them."""

import secrets
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from django import template
from django.templatetags.static import static
from django.urls import resolve
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from apps.accounts import addresses, zones
from apps.engine import text
from apps.engine.protocol import Duty
from apps.engine.sheets import Blank
from apps.games.access import audience_column
from apps.markup.extracts import without_spoilers
from apps.markup.render import render_stored, section_anchor
from apps.pages.move_form import why_not_now
from apps.pages.page import GamePage
from apps.turns.rulesets import RulesetApp, installed_rulesets
from apps.wiki.access import STORED_LINK

register = template.Library()
_resolved = lru_cache(maxsize=1024)(resolve)
register.filter("signed", text.signed)
register.filter("figure", text.figure)
register.filter("counted", text.counted)
register.filter("listed", text.listed)
register.filter("when", zones.time_tag)
register.filter("anchor", section_anchor)
register.filter("column", audience_column)
register.filter("absolute", addresses.absolute)


@register.simple_tag(takes_context=True)
def once(context: template.Context) -> SafeString:
    """The hidden fields of a form that must not act twice."""
    return _hidden(csrfmiddlewaretoken=context["csrf_token"], key=secrets.token_hex(12))


@register.simple_tag(takes_context=True)
def ticket(context: template.Context) -> SafeString:
    """The hidden fields of every form that makes a move."""
    table: GamePage = context["table"]
    turn = context.get("kept_turn") or table.turn_mark
    return once(context) + _hidden(turn=turn, acting_seat=table.viewer.seat or "")


def _hidden(**values: str) -> SafeString:
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', values.items())


@register.simple_tag(takes_context=True)
def tab(context: template.Context, key: str, label: str, page: str, *parts: object) -> SafeString:
    current = "page" if context.get("tab") == key else "false"
    link = context["table"].url(page, *parts)
    return format_html('<a href="{}" aria-current="{}">{}</a>', link, current, label)


@register.simple_tag
def ruleset_styles() -> SafeString:
    sheets = ((static(app.stylesheet),) for app in installed_rulesets() if app.stylesheet)
    return format_html_join("", '<link rel="stylesheet" href="{}">', sheets)


@register.filter
def markdown(source: str) -> SafeString:
    """Draw a text for a reader who may have no sight of a game, and so of its wiki."""
    return SafeString(STORED_LINK.sub(r"\2", render_stored(source)))


@register.filter
def in_passing(source: str) -> str:
    return without_spoilers(render_stored(source))


@register.filter
def worded(wording: str, table: GamePage) -> str:
    return table.worded(wording)


@register.filter
def link(duty: Duty, table: GamePage) -> str:
    return table.url(duty.page, *duty.parts)


@register.simple_tag(takes_context=True)
def act(
    context: template.Context,
    label: str,
    page: str,
    *parts: object,
    style: str = "quiet small",
    confirm: str = "",
    at: str = "",
) -> SafeString:
    """A button that makes a move, and comes back to where it was pressed. Or else, why not."""
    thread, request, table = context.get("thread"), context["request"], context["table"]
    target = _resolved(table.url(page, *parts))
    if kind := getattr(target.func, "move", None):
        usual = {name: f.default for name, f in kind.model_fields.items() if not f.is_required()}
        if why := why_not_now(kind, usual | target.kwargs, table):
            said = "" if table.game.finished_at else f"{label}: {table.worded(why)}"
            return format_html('<span class="hint">{}</span>', said)
    if thread:
        back = f"{thread.get_absolute_url()}#{at or 'board'}"
    else:
        back = request.get_full_path() + (at and f"#{at}")
    return format_html(
        '<form method="post" action="{}" class="act">{}{}'
        '<button class="{}" data-confirm="{}">{}</button></form>',
        table.url(page, *parts),
        ticket(context),
        _hidden(next=back),
        style,
        confirm,
        label,
    )


@register.filter
def name_at(seat: str, table: GamePage) -> str:
    return table.name_of(seat)


@register.filter
def role_at(seat: str, table: GamePage) -> str:
    return table.directory.role_of(seat)


@register.filter
def part(app: RulesetApp, name: str) -> list[str]:
    """For `include`: one of a ruleset's own templates, or else the site's default for it."""
    own = [] if app.stands_in and name != "emblem.html" else [f"{app.label}/{name}"]
    return [*own, f"pages/default/{name}"]


@register.filter
def at(mapping: Any, key: object) -> Any:
    return mapping.get(key)


@register.filter
def pairs(mapping: Any) -> Any:
    """A mapping's items, even if it has a key called "items", which `.items` would find first."""
    return mapping.items()


@register.filter
def duration(minutes: int) -> str:
    days, hours, minutes = minutes // (24 * 60), minutes // 60 % 24, minutes % 60
    parts = [
        text.counted(days, "day") if days else "",
        f"{hours} h" if hours else "",
        f"{minutes} min" if minutes and not days else "",
    ]
    return " ".join(filter(None, parts)) or "under a minute"


@register.filter
def left(time: timedelta) -> str:
    return f"{duration(time // timedelta(minutes=1))} left" if time > timedelta(0) else "due now"


@register.filter
def in_words(blank: Blank) -> list[str]:
    return (
        blank.say_each(blank.value) if blank.kind in ("rows", "lines") else [blank.say(blank.value)]
    )


@register.filter
def falls(at: datetime | None, table: GamePage) -> SafeString:
    """When a deadline in a ruleset's view will really fall, with any pause counted."""
    real = table.agenda.real_time(at) if at else None
    return zones.time_tag(real) if real else SafeString("after the pause")
