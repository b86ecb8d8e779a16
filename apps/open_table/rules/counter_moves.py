"""Laying out the sheet, setting its counters, and taking its actions."""

from collections.abc import Iterable, Iterator, Sequence

from apps.engine.audiences import EVERYONE, GMS, VISITOR, Viewer
from apps.engine.context import Context
from apps.engine.counters.checking import check_mechanics
from apps.engine.counters.effects import Report, whose
from apps.engine.counters.moves import NewValue, Setting, Settings, set_counters, take_action
from apps.engine.counters.terms import Clause, Clauses, CounterTable, CounterTerms, said
from apps.engine.events import Card, Event, Notify, Refusal
from apps.engine.moves import Count, Move
from apps.engine.protocol import copied
from apps.engine.text import Key, Line, Name, sentence
from apps.open_table.rules.anchors import PARTY, Rule
from apps.open_table.rules.characters import AboutCharacters, own_character
from apps.open_table.rules.state import WORDS, State

SEEN_BY = {"everyone": "counters", "owner": "private counters", "gm": "secret counters"}


def redefine(
    state: State, counters: Iterable[tuple[str, CounterTerms]], clauses: Sequence[Clause]
) -> Report:
    """Returns what is laid open, and each value that is cut short or lost, unless it was unused."""
    old, lost = copied(state).board(), Report()
    state.sheet.redefine(counters, clauses)
    check_mechanics(WORDS, state.sheet.counters, state.sheet.clauses)
    new, kept = state.board(), {each.id: each for each in state.sheet.counters if each.values}
    for counter in (each for each in old.counters if not each.formula):
        heir, untouched = kept.get(counter.id), counter.model_copy(update={"values": {}})
        for subject in old.holders(counter):
            was, now = counter.stored(subject.id), heir.stored(subject.id) if heir else None
            if was != now and (heir or was != untouched.stored(subject.id)):
                fate = "is lost" if now is None else f"becomes {said(now)}"
                what = sentence(whose(old, counter, subject))
                lost.add(old.who_sees(counter, subject), f"{what}, {said(was)}, {fate}.")
    wider = list(SEEN_BY)
    for before in old.counters:
        after = next((each for each in new.counters if each.id == before.id), before)
        if wider.index(after.seen_by) < wider.index(before.seen_by):
            lost.add(GMS, f"More people will see the values of {after.name}.")
    new.settle()
    return lost


class DefineSheet(Move):
    """The whole sheet. A counter keeps its values if it keeps its name, or says what that `was`."""

    needs = "gm"
    counters: CounterTable = {}
    clauses: Clauses = []

    def play(self, state: State, context: Context) -> Iterator[Event]:
        before = copied(state)
        lost = redefine(state, self.counters.items(), self.clauses)
        if state.sheet == before.sheet:
            raise Refusal("That is the sheet already.", Rule.SHEETS)
        # A change to what only GMs know of is no news to anyone else.
        for readers, viewer in ((EVERYONE, VISITOR), (GMS, Viewer(is_gm=True))):
            was, now = (each.board().sentences_for(viewer) for each in (before, state))
            if was != now or readers == GMS:
                card = Card(title="", lines=tuple(each for each in now if each not in was))
                text, cards = "The GM changes the sheet.", (card,) * (bool(card.lines and was))
                yield Event(kind="sheet", text=text, audience=readers, cards=cards)
                break
        for readers, card in lost.cards().items():
            text = "With the new sheet:"
            told = (Notify(readers, text),)
            yield Event(kind="lost", text=text, audience=readers, cards=(card,), effects=told)


class SetCounters(Move):
    changes: Settings
    reason: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        return set_counters(state.board(), self.changes, context, reason=self.reason, page=PARTY)


class SetCounter(NewValue, AboutCharacters):
    character: Key | None = None
    reason: Line = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        new = Setting(counter=self.counter, subject=self.character, value=self.value, add=self.add)
        return SetCounters(changes=[new], reason=self.reason).play(state, context)


class TakeAction(AboutCharacters):
    character: Key
    action: Name
    target: Key | None = None
    amount: Count | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character, board = own_character(state, context, self.character), state.board()
        if not character.in_play:
            raise Refusal(f"{character.name} is not in play.", Rule.CHARACTERS)
        subject = board.subject(character.id, context.viewer)
        return take_action(board, board.action(self.action), subject, context, self, page=PARTY)
