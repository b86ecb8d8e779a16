"""Setting counters and taking actions. A ruleset's own moves give these their board."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Protocol

from pydantic import Field

from apps.engine.audiences import Audience, Viewer, only
from apps.engine.context import Context
from apps.engine.counters.board import Board, Occasion, Subject, use_key
from apps.engine.counters.effects import Report, Run, has_dice, whose
from apps.engine.counters.spelling import in_words
from apps.engine.counters.terms import Clause, Counter, Value, said
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Arguments, Number
from apps.engine.text import Key, counted, sentence
from apps.engine.wording import named

RECORDED = ("set_counter", "set_counters", "take_action")  # the moves that people change them by


class NewValue(Arguments):
    counter: Key
    value: Value | None = None
    add: Number | None = None


class Setting(NewValue):
    subject: Key | None = None
    was: Value | None = None  # what it held when they looked


Settings = Annotated[list[Setting], Field(min_length=1, max_length=1000)]


def _cell(board: Board, setting: Setting, context: Context) -> tuple[Counter, Subject]:
    words, counter = board.words, board.named_counter(setting.counter, context.viewer)
    if counter.is_the_worlds == bool(setting.subject):
        kept = (
            f"{words.world} alone" if counter.is_the_worlds else f"each {words.subject}: name one"
        )
        raise Refusal(f"{counter.name} is kept for {kept}.", words.rule)
    subject = board.subject(setting.subject, context.viewer) if setting.subject else board.world
    if counter.formula:
        raise Refusal(f"{counter.name} is worked out, and nobody sets it.", words.rule)
    if not board.may_set(counter, subject, context.viewer):
        who = f"its owner or {words.keeper}" if counter.set_by != "keeper" else words.keeper
        raise Refusal(f"Only {who} can set {whose(board, counter, subject)}.", words.rule)
    return counter, subject


def _new_value(counter: Counter, old: Value, setting: Setting) -> Value:
    if setting.value is not None and setting.add is None:
        return counter.checked(setting.value)
    if setting.add is None or setting.value is not None or counter.holds != "number":
        raise Refusal(f"Give {counter.name} either a value or, if it holds a number, one to add.")
    return counter.checked(int(old) + setting.add)


def _told(audience: Audience, subjects: Sequence[Subject], text: str, page: str) -> Notify:
    owners = only(*{each.owner for each in subjects if each.owner})
    return Notify(owners if audience.everyone else owners & audience, text, page)


def set_counters(
    board: Board, settings: Sequence[Setting], context: Context, *, reason: str, page: str
) -> Iterator[Event]:
    """`page` is the URL name that the notice to their owners opens."""
    report, touched = Report(), dict[Audience, list[Subject]]()
    for setting in settings:
        counter, subject = _cell(board, setting, context)
        old, what = board.value(counter, subject), sentence(whose(board, counter, subject))
        if setting.was not in (None, old):
            raise Refusal(
                f"{what} changed after you opened this, and is now {said(old)}. Send it again to "
                "replace that."
            )
        board.put(counter, subject, new := _new_value(counter, old, setting))
        if new != old:
            report.add(
                readers := board.who_sees(counter, subject), f"{what}: {said(old)} → {said(new)}."
            )
            touched.setdefault(readers, []).append(subject)
    if not touched:
        raise Refusal("That would change no counter.")
    for readers, card in report.cards().items():
        text = f"{named(context.actor or '')} changes {counted(len(card.lines), 'counter')}."
        text += f" Reason: {reason}" if reason else ""
        told = _told(readers, touched[readers], text, page)
        yield Event(kind="set_counter", text=text, audience=readers, cards=(card,), effects=(told,))


class Aimed(Protocol):
    @property
    def target(self) -> str | None: ...

    @property
    def amount(self) -> int | None: ...


def _occasion(
    board: Board, clause: Clause, subject: Subject, move: Aimed, viewer: Viewer
) -> Occasion:
    """Of `move`, only what the action uses is read, so that its button can be tried in advance."""
    target, amount = move.target if clause.target else None, move.amount if clause.asks else 0
    aim = board.subject(target, viewer) if clause.target else None
    if aim and not aim.active:
        raise Refusal(f"{aim.name} is not in play just now.", board.words.rule)
    if amount is None:
        raise Refusal(f"{clause.action} needs an amount.", board.words.rule)
    return Occasion(subject, aim, amount)


def take_action(
    board: Board, clause: Clause, subject: Subject, context: Context, move: Aimed, *, page: str
) -> Iterator[Event]:
    if clause.times and board.uses.get(use_key(clause, subject.id), 0) >= clause.times:
        often = "once" if clause.times == 1 else counted(clause.times, "time")
        why = f"{subject.name} can do that only {often} a {board.words.period}."
        raise Refusal(why, board.words.rule)
    occasion, report = _occasion(board, clause, subject, move, context.viewer), Report()
    aim = occasion.target
    witnesses = subject.audience & (aim or subject).audience
    judges = board.who_can_follow([clause.condition], clause, occasion)
    if board.allows(clause.condition, clause, occasion):
        refusable = None if has_dice(board, clause) else context.viewer
        Run(board, clause, occasion, context.dice, report, witnesses, refusable).effects()
    elif judges.admits(context.viewer):
        raise Refusal(f"{clause.action} needs {in_words(clause.condition)}.", board.words.rule)
    else:  # a refusal would give away what the condition reads
        report.add(judges & witnesses, f"It does nothing: it needs {in_words(clause.condition)}.")
    if clause.times:
        key = use_key(clause, subject.id)
        board.uses[key] = board.uses.get(key, 0) + 1
    text = f"{subject.name} uses {clause.action}" + (f" on {aim.name}" if aim else "")
    text += f", for {occasion.amount:,}." if occasion.amount else "."
    cards = report.cards()
    shown = (cards.pop(witnesses),) if witnesses in cards else ()
    told = (_told(witnesses, [aim], text, page),) if aim else ()
    yield Event(kind="take_action", text=text, audience=witnesses, cards=shown, effects=told)
    for readers, card in cards.items():
        known = readers & witnesses == readers
        heading = f"What {clause.action} did." if known else "Counters change."
        yield Event(kind="take_action", text=heading, audience=readers, cards=(card,))
