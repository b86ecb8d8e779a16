"""The moves that every ruleset has: on its sheets, its house rules and its leavers' characters."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, Literal

from pydantic import JsonValue

from apps.engine.audiences import EVERYONE, only
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Move, by_name, parse
from apps.engine.protocol import AnyRuleset, Context, Outcome, copied
from apps.engine.sheets import Sheet, Values, differences
from apps.engine.text import Line
from apps.engine.wording import named

AMENDED = "amended"  # the kind of event that tells of one sheet's change


class Amend(Move):
    sheet: Line
    values: dict[str, JsonValue] = {}  # what is not named stays as it is
    was: dict[str, JsonValue] = {}  # what those blanks held when the GM looked
    remove: bool = False
    reason: Line = ""

    def play(self, rules: AnyRuleset, state: Any, context: Context) -> Outcome[Any]:
        after = copied(state)
        sheet = next((s for s in rules.sheets(after, context) if s.key == self.sheet), None)
        if sheet is None or (self.remove and not sheet.remove):
            raise Refusal("That sheet is no longer there, or cannot be removed.")
        effects = sheet.remove() if self.remove and sheet.remove else sheet.save(self._read(sheet))
        caught_up = rules.reseat(copied(after), context)
        events = list(self._tell(rules, state, caught_up.state, context))
        if not events:
            raise Refusal("That is what the sheet says already.")
        opening = Event(
            kind="amend", text="", audience=only(), quiet=True, effects=tuple(effects or ())
        )
        return Outcome(caught_up.state, [opening, *events, *caught_up.events])

    def _read(self, sheet: Sheet) -> Values:
        blanks = {blank.name: blank for blank in sheet.blanks}
        if unknown := self.values.keys() - blanks.keys():
            raise Refusal(f"That sheet has no {min(unknown)}. It has: {', '.join(blanks)}.")
        for name, seen in self.was.items():
            if (blank := blanks.get(name)) and blank.value != seen:
                raise Refusal(
                    f"“{blank.label}” changed after you opened this, and is now "
                    f"{blank.say(blank.value)}. Send it again to replace that."
                )
        given = sheet.values | self.values if sheet.new else self.values
        return sheet.values | {name: blanks[name].read(value) for name, value in given.items()}

    def _tell(self, rules: AnyRuleset, old: Any, new: Any, context: Context) -> Iterator[Event]:
        assert context.actor is not None
        for change in differences(
            rules.sheets(old, context), rules.sheets(new, context), about=self.sheet
        ):
            sheet = change.sheet
            text = f"{named(context.actor)} amends {sheet.title}. Reason: {self.reason}"
            told = only(*sheet.seats) if sheet.seats else sheet.audience
            yield Event(
                kind=AMENDED,
                text=text,
                audience=sheet.audience,
                thread=sheet.thread,
                cards=(Card(title="", lines=tuple(change.lines)),),
                effects=(Notify(told, text, "thread", (sheet.thread,)),),
            )


class ChangeHouseRules(Move):
    house_rules: dict[str, JsonValue]  # what is not named stays as it is

    def play(self, rules: AnyRuleset, state: Any, context: Context) -> Outcome[Any]:
        assert context.actor is not None
        present = rules.coming_house_rules(state) or rules.house_rules(state)
        wanted = parse(rules.house_rules_type, present.model_dump() | self.house_rules)
        if wanted == present:
            raise Refusal("Those are the house rules already.")
        after = rules.change_house_rules(copied(state), wanted)
        old, new = present.model_dump(mode="json"), wanted.model_dump(mode="json")
        lines = tuple(
            f"{name.replace('_', ' ').capitalize()}: {_say(old[name])} → {_say(new[name])}"
            for name in new
            if new[name] != old[name]
        )
        when = ", from the next turn" if rules.stage(state).started else ""
        text = f"{named(context.actor)} changes the house rules{when}."
        event = Event(
            kind="house_rules",
            text=text,
            cards=(Card(title="", lines=lines),),
            effects=(Notify(EVERYONE, text, "seats"),),
        )
        return Outcome(after, [event])


class SettleCharacter(Move):
    """A move apart from the change of seats, so that a rewind undoes it with what it rested on."""

    seat: Line
    fate: Literal["park", "retire"]

    def play(self, rules: AnyRuleset, state: Any, context: Context) -> Outcome[Any]:
        if not context.by_gm or self.seat in context.roster.seats:
            raise Refusal("A GM can do that only for a player who has left.")
        settled = rules.settle_seat(state, self.seat, self.fate, context)
        caught_up = rules.reseat(settled.state, context)
        whom = rules.characters(state).get(self.seat) or f"{named(self.seat)}'s character"
        text = f"{named(context.actor or '')} {self.fate}s {whom}."
        told = Event(kind="settle_character", text=text)
        return Outcome(caught_up.state, [told, *settled.events, *caught_up.events])


def _say(value: JsonValue) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(str(each).title() for each in value) or "none"
    return "none" if value is None else re.sub(r"^(\d\d:\d\d):00$", r"\1", str(value))


def moves_of(rules: AnyRuleset) -> Mapping[str, type[Move]]:
    return {**by_name([Amend, ChangeHouseRules, SettleCharacter]), **rules.moves}


def make(rules: AnyRuleset, state: Any, move: Move, context: Context) -> Outcome[Any]:
    """Any of `moves_of(rules)`."""
    if isinstance(move, SettleCharacter):
        return move.play(rules, state, context)
    if not isinstance(move, Amend | ChangeHouseRules):
        return rules.apply(state, move, context)
    if not (rules.may_correct(state, context.viewer) or (context.moving_in and context.by_gm)):
        raise Refusal("Your seat may not correct this game.")
    if isinstance(move, Amend) and not (move.reason or context.moving_in):
        raise Refusal("A correction needs a reason, which everyone will see.")
    return move.play(rules, state, context)
