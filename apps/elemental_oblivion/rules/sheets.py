"""The World and its Mages, as sheets. Meetings are secret, and no correction looks into them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from apps.elemental_oblivion.rules import law_sheets, leavers, mages, world
from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.elements import ELEMENTS, MOST_PAWNS, POWERS, Pawns
from apps.elemental_oblivion.rules.state import Mage, Prophecy, State, Transfer
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.counters.board import use_key
from apps.engine.moves import LARGEST_NUMBER, Arguments, parse
from apps.engine.sheets import (
    Blank,
    Sheet,
    Values,
    choice,
    choices,
    copy_into,
    line,
    matched,
    rows,
    tick,
    titled,
    whole,
)
from apps.engine.text import LONGEST_REASON
from apps.engine.wording import named

FLAGS = {
    "active": "In the World",
    "since_epoch_began": "There since the Epoch began",
    "met": "Has met in this heartbeat",
    "has_pass": "Holds a pass",
}


class Hand(Arguments):
    pawns: Pawns


def sheets(state: State, context: Context) -> Iterator[Sheet]:
    seats = context.roster.seats
    names = {seat: named(seat) for seat in sorted({*seats, *(each.seat for each in state.mages)})}
    # A retired Mage stays on record, and saving a sheet would drop a name that it did not offer.
    groups = (state.winners, *state.sponsorships, *state.gatherings)
    on_record = {*names, *(each.prophet for each in state.prophecies)}.union(*groups)
    remembered = {seat: named(seat) for seat in sorted(on_record)}
    yield _world(state, remembered, seats)
    yield _prophecies(state, remembered)
    yield from (_mage(state, mage, context) for mage in state.mages)
    for seat in sorted(seats - {mage.seat for mage in state.mages}):
        pawns = mages.suggestion(state, seat)
        mage = Mage(
            seat=seat, pawns=pawns, since_epoch_began=context.moving_in, arrived=state.beats
        )
        yield _mage(state, mage, context)
    yield from law_sheets.sheets(state, names, context)


def _world(state: State, names: dict[SeatId, str], seats: frozenset[SeatId]) -> Sheet:
    def save(values: Values) -> None:
        copy_into(state, values)
        state.strengths = {element: values[element] for element in ELEMENTS}
        state.powers = list(dict.fromkeys([*(values[power] for power in POWERS), *state.powers]))
        state.queued = [Transfer(**row) for row in values["queued"]]
        if {*values["winners"]} != {*state.winners}:  # or saving would reorder them
            state.winners = values["winners"]
        state.sponsorships = [sorted(row["mages"]) for row in values["sponsorships"]]
        state.gatherings = [sorted(row["mages"]) for row in values["gatherings"]]
        world.check_strengths(state, state.strengths, Topic.CORRECTIONS)
        world.check_strengths(
            state, world.after_transfers(state.strengths, state.queued), Topic.CORRECTIONS
        )
        world.sort_powers(state)

    def groups(name: str, label: str, value: list[list[SeatId]]) -> Blank:
        known = ([[seat for seat in names if seat in group]] for group in value)
        return rows(name, label, known, choices("mages", "Mages", (), names))

    elements = titled(ELEMENTS)
    blanks = [
        whole("epoch", "Epoch", state.epoch, least=1),
        whole("heartbeat", "Heartbeat", state.heartbeat),
        *(whole(e, f"Strength of {e.title()}", state.strengths[e]) for e in ELEMENTS),
        *(
            replace(choice(power, power.title(), element, elements), hint="Counts only in a tie.")
            for power, element in zip(POWERS, state.powers, strict=True)
        ),
        choice("keeper", "Keeper", state.keeper, {s: n for s, n in names.items() if s in seats}),
        whole(
            "pawns_each",
            "Pawns each in this Epoch",
            state.pawns_each,
            least=1,
            most=MOST_PAWNS,
            optional=True,
        ),
        rows(
            "queued",
            "Transfers waiting for the beat",
            ((each.gain, each.lose, each.points) for each in state.queued),
            choice("gain", "To", "", elements),
            choice("lose", "From", "", elements),
            whole("points", "Points", 1, least=1),
        ),
        choices("winners", "Won the last Epoch", state.winners, names),
        groups("sponsorships", "Sponsored someone together in this Epoch", state.sponsorships),
        groups("gatherings", "Have met together in this heartbeat", state.gatherings),
    ]
    return Sheet("world", "The World", "the World", blanks, save)


def _prophecies(state: State, names: dict[SeatId, str]) -> Sheet:
    def save(values: Values) -> None:
        former, state.prophecies = list(state.prophecies), []
        places = matched(blank.value, values["prophecies"], ["text"], ["prophet", "strength"])
        for row, place in zip(values["prophecies"], places, strict=True):
            same = None if place is None else former[place]
            number = same.number if same else state.next_number("prophecy")
            counts_from = (same and same.counts_from) or state.beats + 1
            state.prophecies.append(
                Prophecy(
                    number=number, counts_from=counts_from if row["fulfilled"] else None, **row
                )
            )

    blank = rows(
        "prophecies",
        "Prophecies",
        (
            (p.text, p.prophet, p.strength, p.counts_from is not None, p.overruled)
            for p in state.prophecies
        ),
        line("text", "Prophecy", most=LONGEST_REASON),
        choice("prophet", "Prophet", "", names),
        whole("strength", "Strength", 1, least=-LARGEST_NUMBER),
        tick("fulfilled", "Fulfilled"),
        tick("overruled", "Its mark was overruled"),
    )
    return Sheet("prophecies", "The World", "the prophecies", [blank], save)


def _mage(state: State, mage: Mage, context: Context) -> Sheet:
    new = mage not in state.mages
    limited = (each for each in state.hierarchy.clauses if each.times)
    uses = {use_key(each, mage.seat): each.action for each in limited}

    def save(values: Values) -> None:
        copy_into(mage, values | {"pawns": parse(Hand, {"pawns": values["pawns"]}).pawns})
        mage.arrived = state.beats - values["tenure"]
        mage.undealt = values["heartbeat_mana"] is None and context.moving_in
        if values["heartbeat_mana"] is None:
            world.deal_mana(state, mage)
        state.mages += [mage] if new else []
        for key in uses:
            state.actions_taken.pop(key, None)
        state.actions_taken |= {
            key: n for at, key in enumerate(uses) if (n := values[f"used_{at}"])
        }

    # Any number is taken, since the Mages' own rules may give or destroy pawns.
    usual = f" The rules deal each Mage {count}." if (count := mages.pawns_wanted(state)) else ""
    blanks = [
        line("pawns", "Pawns", mage.pawns, 200, hint=f"One letter for each: A, F, E or W.{usual}"),
        whole(
            "heartbeat_mana",
            "Mana to spend in this heartbeat",
            None if new or mage.undealt else mage.heartbeat_mana,
            optional=True,
            hint="If empty, what their pawns are worth.",
        ),
        whole("tenure", "Heartbeats in the World", state.beats - mage.arrived),
        whole("missed", "Heartbeats without a Meeting", mage.missed),
        whole("prophesied", "Prophecies in this heartbeat", mage.prophesied),
        *(tick(name, label, getattr(mage, name)) for name, label in FLAGS.items()),
        *(
            whole(
                f"used_{at}", f"Uses of {name} in this heartbeat", state.actions_taken.get(key, 0)
            )
            for at, (key, name) in enumerate(uses.items())
        ),
    ]
    title = f"a Mage for {named(mage.seat)}" if new else f"the Mage {named(mage.seat)}"
    remove = None if new else partial(leavers.forget, state, mage)
    theirs = [] if new else [mage.seat]  # a latecomer enters through sponsors, not by a correction
    return Sheet(f"mage-{mage.seat}", "Mages", title, blanks, save, remove, new, theirs)
