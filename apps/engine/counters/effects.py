"""Running clauses, and telling each reader as much of what they did as is theirs to know."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from apps.engine.audiences import EVERYONE, Audience, Viewer
from apps.engine.counters.board import Board, Occasion, Subject
from apps.engine.counters.scopes import parsed
from apps.engine.counters.spelling import name_in_words
from apps.engine.counters.terms import Adjustment, Clause, Counter, Value, said
from apps.engine.dice import Dice, Log, NoDice
from apps.engine.events import Card, Term, Working
from apps.engine.formulas import DiceTerm, Evaluation, Formula, Operation, dice_in, written
from apps.engine.text import figure, sentence


@dataclass
class Report:
    """Changes and their workings, sorted by who may read them."""

    parts: dict[Audience, list[str | Working]] = field(default_factory=dict)

    def add(self, audience: Audience, part: str | Working) -> None:
        self.parts.setdefault(audience, []).append(part)

    def cards(self, title: str = "") -> dict[Audience, Card]:
        return {
            audience: Card(
                title=title,
                lines=tuple(each for each in parts if isinstance(each, str)),
                workings=tuple(each for each in parts if isinstance(each, Working)),
            )
            for audience, parts in self.parts.items()
        }


def whose(board: Board, counter: Counter, subject: Subject) -> str:
    return f"{(board.world if counter.is_the_worlds else subject).name}'s {counter.name}"


def _summands(formula: Formula, sign: int = 1) -> Iterator[tuple[int, Formula]]:
    if isinstance(formula, Operation) and formula.operator in ("+", "-", "minus"):
        *first, last = formula.operands
        yield from (each for operand in first for each in _summands(operand, sign))
        yield from _summands(last, sign if formula.operator == "+" else -sign)
    else:
        yield sign, formula


def has_dice(board: Board, clause: Clause) -> bool:
    return any(dice_in(parsed(each.add or each.to, board.of(clause))[0]) for each in clause.then)


@dataclass
class Run:
    """One clause, for one subject."""

    board: Board
    clause: Clause
    occasion: Occasion
    dice: Dice
    report: Report
    witnesses: Audience = EVERYONE
    # Who is refused if they can see that a counter would leave its range. Otherwise it stops there.
    refusable: Viewer | None = None

    def effects(self) -> None:
        for effect in self.clause.then:
            if self.board.allows(effect.condition, self.clause, self.occasion):
                self._apply(effect)

    def _apply(self, effect: Adjustment) -> None:
        board, occasion = self.board, self.occasion
        counter = board.counter(effect.counter)
        assert counter is not None
        if self.clause.when and occasion.subject.hidden and counter.is_the_worlds:
            return  # or a line for each subject would count the hidden ones
        subject = occasion.target if effect.of and occasion.target else occasion.subject
        told, formulas = board.who_sees(counter, subject), (effect.add, effect.to, effect.condition)
        followers = board.who_can_follow((*formulas, self.clause.condition), self.clause, occasion)
        followers &= self.witnesses & board.who_knows_of(counter)
        what = whose(board, counter, subject)
        terms, rolled = self._terms(effect.add or effect.to, what, followers)
        old, amount = board.value(counter, subject), sum(term.value for term in terms)
        wanted: Value = bool(amount) if counter.holds == "yes_no" else amount
        wanted = int(old) + amount if effect.add else wanted
        if self.refusable and (told & followers).admits(self.refusable):
            counter.checked(wanted)
        board.put(counter, subject, new := counter.nearest(int(wanted)))
        if new != old or rolled or self.clause.action:
            change = f"stays {said(old)}" if new == old else f"{said(old)} → {said(new)}"
            self.report.add(told, f"{sentence(what)}: {change}{', its limit' * (new != wanted)}.")
        if new != old or rolled or self.clause.action or followers & told != followers:
            label = f"Added to {what}" if effect.add else sentence(what)
            self.report.add(
                followers, Working(label=label, terms=terms, total=amount, rule=board.words.rule)
            )

    def _terms(self, text: str, what: str, readers: Audience) -> tuple[tuple[Term, ...], bool]:
        formula, names = parsed(text, self.board.of(self.clause))
        values = self.board.values_of(names, self.occasion)
        about = f"{self.clause.action or 'A clause'}, for {what}"
        terms = (
            self._term(text, sign, part, Evaluation(values, self.dice.source), about, readers)
            for sign, part in _summands(formula)
        )
        return tuple(terms), bool(dice_in(formula))

    def _term(
        self, text: str, sign: int, part: Formula, sums: Evaluation, about: str, readers: Audience
    ) -> Term:
        value, falls, seat = sign * sums.of(part), iter(sums.falls), self.occasion.subject.owner
        log: Log = "rules" if readers.everyone else "private"
        rolls = [
            self.dice.note(f.faces, log, sides=f.sides, label=about, seat=seat, audience=readers)
            for f in sums.falls
            if f.faces
        ]

        def word(each: str | DiceTerm) -> str:
            if isinstance(each, DiceTerm):
                faces = ", ".join(face for face, _, _ in next(falls).shown)
                return f"{text[slice(*each.span)]} [{faces}]"
            return name_in_words(each) + ("" if each is part else f" [{figure(sums.values[each])}]")

        on_record = rolls and not isinstance(self.dice.source, NoDice)
        label = "Fixed" if isinstance(part, int) else sentence(written(part, word))
        return Term(label=label, value=value, roll=(rolls[0].number or None) if on_record else None)


def run_event(
    board: Board, clauses: Iterable[Clause], event: str, subjects: Iterable[Subject], dice: Dice
) -> Report:
    """Those of `clauses` that are for this event, each for all the `subjects` in turn."""
    report, subjects = Report(), list(subjects)
    for clause in (each for each in clauses if each.when == event):
        for subject in [board.world] if clause.scope else subjects:
            if board.allows(clause.condition, clause, occasion := Occasion(subject)):
                Run(board, clause, occasion, dice, report, subject.audience).effects()
    return report
