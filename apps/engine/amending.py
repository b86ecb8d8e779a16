"""The moves that every ruleset has: on its sheets, its house rules and its leavers' characters."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import JsonValue

from apps.engine import house_rules
from apps.engine.audiences import EVERYONE, Audience, only
from apps.engine.context import Context
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Move, parse
from apps.engine.protocol import AnyRuleset, Outcome, carry_over, copied
from apps.engine.sheets import Sheet, Values, differences
from apps.engine.text import Line
from apps.engine.wording import named

AMENDED = "amended"  # the kind of event that tells of one sheet's change


class Amend(Move):
    """Correct one sheet, add one or remove one."""

    needs, sets_outright = "corrector", True
    sheet: Line
    values: dict[str, JsonValue] = {}  # what is not named stays as it is
    was: dict[str, JsonValue] = {}  # what those blanks held when the GM looked
    remove: bool = False
    reason: Line = ""

    def play(self, state: Any, context: Context) -> Iterator[Event]:
        if not (self.reason or context.moving_in):
            raise Refusal("A correction needs a reason, which everyone will see.")
        rules: AnyRuleset = context.rules
        before = copied(state)
        sheet = next((s for s in rules.sheets(state, context) if s.key == self.sheet), None)
        if sheet is None or (self.remove and not sheet.remove):
            raise Refusal("That sheet is no longer there, or cannot be removed.")
        effects = sheet.remove() if self.remove and sheet.remove else sheet.save(self._read(sheet))
        caught_up = carry_over(rules.reseat(copied(state), context), into=state)
        events = list(self._tell(sheet.audience, before, state, context))
        if not events:
            raise Refusal("That is what the sheet says already.")
        yield Event(
            kind="amend", text="", audience=only(), quiet=True, effects=tuple(effects or ())
        )
        yield from (*events, *caught_up)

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

    def _tell(self, readers: Audience, old: Any, new: Any, context: Context) -> Iterator[Event]:
        """Other sheets may change with it. The reason is only for the `readers` of this one."""
        assert context.actor is not None
        rules: AnyRuleset = context.rules
        for change in differences(
            rules.sheets(old, context), rules.sheets(new, context), about=self.sheet
        ):
            sheet = change.sheet
            text = f"{named(context.actor)} amends {sheet.title}."
            if self.reason and sheet.audience & readers == sheet.audience:
                text += f" Reason: {self.reason}"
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
    needs = "corrector"
    house_rules: dict[str, JsonValue]  # what is not named stays as it is

    def play(self, state: Any, context: Context) -> Iterator[Event]:
        assert context.actor is not None
        rules: AnyRuleset = context.rules
        present = rules.coming_house_rules(state) or rules.house_rules(state)
        if unknown := self.house_rules.keys() - type(present).model_fields.keys():
            raise Refusal(f"This game has no house rule called {min(unknown)}.")
        values = present.model_dump()
        values |= {n: house_rules.merged(values[n], new) for n, new in self.house_rules.items()}
        wanted = parse(rules.house_rules_type, values)
        if wanted == present:
            raise Refusal("Those are the house rules already.")
        changed = rules.change_house_rules(state, wanted)
        if context.moving_in and rules.coming_house_rules(changed):  # no turn is under way
            changed = rules.adopt_house_rules(changed)
        carry_over(Outcome(changed, []), into=state)
        lines = tuple(
            f"{label}: {house_rules.in_words(old)} → {house_rules.in_words(new)}"
            for label, old, new in house_rules.differences(present, wanted)
        )
        waits = rules.house_rules_wait and rules.stage(state).started and not context.moving_in
        when = ", from the next turn" if waits else ""
        text = f"{named(context.actor)} changes the house rules{when}."
        yield Event(
            kind="house_rules",
            text=text,
            cards=(Card(title="", lines=lines),),
            effects=(Notify(EVERYONE, text, "seats"),),
        )


class SettleCharacter(Move):
    """Park or retire a leaver's character.

    The change of seats is a separate move, so that a rewind can undo this and leave that alone.
    """

    needs = "gm"
    seat: Line
    fate: Literal["park", "retire"]

    def play(self, state: Any, context: Context) -> Iterator[Event]:
        if self.seat not in context.roster.left:
            raise Refusal("A GM can do that only for a player who has left.")
        rules: AnyRuleset = context.rules
        whom = rules.characters(state).get(self.seat) or f"{named(self.seat)}'s character"
        text = f"{named(context.actor or '')} {self.fate}s {whom}."
        yield Event(kind="settle_character", text=text)
        yield from carry_over(rules.settle_seat(state, self.seat, self.fate, context), into=state)
        yield from carry_over(rules.reseat(state, context), into=state)

    def is_old_news(self, context: Context) -> bool:
        return self.fate == "park" and self.seat in context.roster.seats


AMENDING_MOVES: tuple[type[Move], ...] = (Amend, ChangeHouseRules, SettleCharacter)
