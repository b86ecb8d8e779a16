from typing import Any

from django import template

from apps.open_table.forms import CountersForm, TablePage
from apps.open_table.rules.state import Character

register = template.Library()


@register.filter
def portrait(character: Character, table: TablePage) -> str:
    return table.portrait_of(character.name, character.speakers)


@register.simple_tag
def party_of(table: TablePage) -> list[dict[str, Any]]:
    """Each character in play, and then the table, with the counters that stand beside the story."""
    form, by_id = CountersForm(None, table, editable=False), table.view.characters.values()
    known, beside = {e.id: e for e in by_id}, [each for each in form.counters if each.beside_story]
    rows = []
    for subject in form.subjects_shown:
        cells = [form.cell(each, subject) for each in beside if subject in form.board.holders(each)]
        seen = [each for each in cells if each.value not in (None, "")]
        rows += [{"character": known.get(subject.id), "cells": seen}] if subject.id or seen else []
    return rows
