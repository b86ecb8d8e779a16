"""Every ruleset's sheets, against the state of its example game."""

import random
from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from typing import get_args

import pytest
from pydantic import BaseModel

from apps.engine.amending import Amend
from apps.engine.audiences import Viewer
from apps.engine.events import Refusal
from apps.engine.playing import make
from apps.pages.page import GamePage
from apps.scenarios.format import read_scenario
from apps.scenarios.playing import play
from apps.turns.rulesets import installed_rulesets
from tests.support.factories import GameFactory
from tests.support.games import do, view

# What no sheet holds, and how a GM reaches it instead.
ELSEWHERE = """
    the house rules form: house_rules coming_rules
    the clock's controls: phase lock_at post_at grace idle due_at vetoing started round_ends stirred
    the desk, or its own player: order standing_order unfinished ruled story dice amendments
    whoever is asked to answer it: applications interventions invocations called_off applicants
    the same: edits request deeds bids lapsed
    a Mage's sheet, but only while the game moves in, which test_moving_in plays: undealt
    the form that opens a round: cast waiting in_order hours
    the seat's controls: parked seat ashore readers former_readers visited left_in
    the form that edits a world, between cycles: coming_worlds
    secret even from GMs: meetings
    counters: number id last last_id last_number last_link last_scene beats orders_given route_seed
    the same: spoken
    the record of what happened: history verdict texts standings mana_by_beat claimed_by
    its charts: counters_by_beat stays
    formulas, which chance does not spell, and their own tests do: clauses actions_taken
    the map's own page: map
    what is left of filed scenes: filed in_filed_scenes
    kept to be copied from: past_worlds
    more of that record: last_roll last_public_roll deeper record sent_back still_sealed
    remove the thing and add another: act gist power kind is_thing place lane resources talents law
"""


@pytest.fixture(params=installed_rulesets(), ids=lambda app: app.slug)
def table(request, cast):
    return GamePage(play(read_scenario(request.param.examples[0]), owner=cast.host), cast.host)


def amend(table, state, sheet, **arguments):
    move = Amend(sheet=sheet.key, reason="r", **arguments)
    return make(state, move, table.context).state


def other_value(blank, value, draw):
    options = list(blank.options)
    match blank.kind:
        case "whole":
            return draw.choice(
                [blank.least, (value or 1) + 1, min(blank.most, 3), min(blank.most, 14)]
            )
        case "line" | "prose":
            return draw.choice(["AAFFEEWW", f"Name {draw.randrange(99)}"])
        case "lines":
            return [*value, f"Line {draw.randrange(99)}"]
        case "tick":
            return not value
        case "time":
            return "06:30"
        case "choice":
            return draw.choice(options or [""])
        case "choices":
            return draw.sample(options, draw.randint(0, min(2, len(options))))
    rows, column = deepcopy(value), draw.choice(blank.columns)
    if not rows or draw.random() < 0.4:
        return [*rows, {c.name: other_value(c, c.value, draw) for c in blank.columns}]
    row = draw.choice(rows)
    row[column.name] = other_value(column, row[column.name], draw)
    return rows[draw.random() < 0.2 :]


def fields_of(kind, skip):
    for inner in get_args(kind):
        yield from fields_of(inner, skip)
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        for name, field in kind.model_fields.items():
            if name not in skip:
                yield kind.__name__, name
                yield from fields_of(field.annotation, skip)


def changed(old, new):
    """The fields that differ. A record that was added counts as a change to all of its own."""
    if isinstance(new, BaseModel):
        for name, value in new:
            if getattr(old, name, ...) != value:
                yield type(new).__name__, name
                yield from changed(getattr(old, name, None), value)
    elif isinstance(new, list):
        for place, each in enumerate(new):
            yield from changed(old[place] if old and place < len(old) else None, each)


def test_powers_follow_strengths_and_a_tie_goes_as_the_gm_says(cast):
    game = GameFactory(ruleset="elemental_oblivion")
    do(game, "gm", "amend", sheet="world", values={"primus": "water", "fire": 11}, reason="r")
    assert list(view(game).powers.values()) == ["fire", "water", "earth", "air"]


def one_of(kind, table, state, draw):
    sheets = table.rules.sheets(state, table.context)
    alike = [each for each in sheets if (each.key.partition("-")[0], each.new) == kind]
    # A GM who became a Mage could correct no more.
    return draw.choice([each for each in alike if each.key != "mage-gm"] or sheets[:1])


def test_saving_a_sheet_as_it_stands_changes_nothing(table):
    for sheet in (each for each in table.sheets if not each.new):
        state = table.state.model_copy(deep=True)
        same = next(s for s in table.rules.sheets(state, table.context) if s.key == sheet.key)
        same.save({blank.name: blank.read(blank.value) for blank in same.blanks})
        assert state.model_dump() == table.state.model_dump(), sheet.key


def test_corrections_reach_every_field_and_leave_a_game_that_plays_on(table):
    draw, reached, rules, state = random.Random(1), set(), table.rules, table.state
    for kind in dict.fromkeys((s.key.partition("-")[0], s.new) for s in table.sheets):
        for name in [blank.name for blank in one_of(kind, table, state, draw).blanks]:
            for _ in range(12):  # until the rules take one; for rows, each time
                sheet = one_of(kind, table, state, draw)
                needed = {
                    b.name
                    for b in sheet.blanks
                    if sheet.new and (b.name == "masters" or (b.value == "" and b.kind != "choice"))
                }
                blanks = [b for b in sheet.blanks if b.name in {name, *needed}]
                values = {blank.name: other_value(blank, blank.value, draw) for blank in blanks}
                with suppress(Refusal):
                    state, before = amend(table, state, sheet, values=values), state
                    reached |= set(changed(before, state))
                    if sheet.new or blanks[0].kind != "rows":
                        break
            if kind[1]:
                break
        rules.view(state, Viewer("gm", is_gm=True))
        rules.duties(state, table.context.roster)
    skip = [name for line in ELSEWHERE.splitlines() for name in line.partition(":")[2].split()]
    assert set(fields_of(rules.state_type, skip)) - reached == set(), sorted(
        set(fields_of(rules.state_type, skip)) - reached
    )
    for _ in range(4):
        if due := min(rules.deadlines(state), key=lambda each: each.at, default=None):
            state = rules.meet_deadline(state, due.name, replace(table.context, now=due.at)).state
    assert rules.view(state, Viewer())


def test_every_sheets_form_opens_and_offers_what_can_be_removed(table, cast, visit):
    host = visit(cast.host)
    for sheet in {(each.key[:6], each.removable): each for each in table.sheets}.values():
        page = host.open(table.url("sheet", sheet.key))
        assert (page.status, "Remove it" in page.html) == (200, sheet.removable), sheet.key
