from functools import lru_cache
from typing import Any

from django import template
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from apps.elemental_oblivion import boards
from apps.elemental_oblivion.page_types import OblivionPage
from apps.elemental_oblivion.rules import acts, world
from apps.elemental_oblivion.rules.changes import Change
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import ELEMENTS, count
from apps.elemental_oblivion.rules.view import MeetingView, View
from apps.kit import Thread

register = template.Library()

PAWN_WIDTH = 20
MOTIONS = {
    "transfer": "Transfer Strength",
    "trade": "Trade pawns",
    "keeper": "Propose a Keeper",
    "ruling": "Ruling",
    "clarification": "Clarification",
    "remedy": "Remedy",
    "overturn": "Overrule on a prophecy",
}


@register.simple_tag
@lru_cache(maxsize=512)  # a board has dozens of pawns, which were a fifth of its page's time
def pawns(hand: str) -> SafeString:
    held = count(hand)
    row = [element for element in ELEMENTS for _ in range(held[element])]
    drawing = {
        "row": [(element, place * PAWN_WIDTH) for place, element in enumerate(row)],
        "width": len(row) * PAWN_WIDTH,
        "label": ", ".join(f"{n} {element.title()}" for element, n in held.items() if n),
    }
    return render_to_string("elemental_oblivion/pawns.html", drawing)


@register.inclusion_tag("elemental_oblivion/strengths.html")
def strengths(table: OblivionPage) -> dict[str, Any]:
    view = table.view
    coming = world.after_transfers(view.strengths, view.queued)
    top = table.state.hierarchy.number(Law.STRENGTHS, 1) or max(1, *view.strengths.values())
    rows = [
        (power, element, view.strengths[element], coming[element] - view.strengths[element])
        for power, element in view.powers.items()
    ]
    return {"rows": rows, "top": top}


@register.filter
def names(seats: list[str], table: OblivionPage) -> list[str]:
    return [table.name_of(seat) for seat in seats]


@register.filter
def meeting_in(view: View, thread: Thread) -> MeetingView | None:
    return next((each for each in view.meetings.values() if each.room == thread.slug), None)


@register.simple_tag
def motions_on_offer(table: OblivionPage) -> dict[str, str]:
    return {
        kind: label
        for kind, label in MOTIONS.items()
        if table.state.hierarchy.has(acts.NEEDS[kind])
        and (kind != "overturn" or table.view.prophecies)
    }


@register.simple_tag
def in_force(table: OblivionPage, law: str) -> bool:
    return bool(table.state.hierarchy.has(Law[law]))


@register.simple_tag
def motion_reading(table: OblivionPage, meeting: MeetingView, number: int) -> boards.Reading | None:
    """A change to the rules with its diff, which is too long to keep in the view."""
    motions = next(m for m in table.state.meetings if m.number == meeting.number).motions
    changes = (m for m in motions if m.number == number and isinstance(m.act, Change))
    return next((boards.read_act(table, motion.act, motion.gist) for motion in changes), None)
