"""Becoming a Mage: choosing pawns and, once the World has begun, finding sponsors."""

from collections.abc import Iterator

from apps.elemental_oblivion.rules import epochs, world
from apps.elemental_oblivion.rules.anchors import JOIN_FORM, WORLD, Topic
from apps.elemental_oblivion.rules.charter import Law
from apps.elemental_oblivion.rules.elements import (
    ELEMENTS,
    MOST_PAWNS,
    Pawns,
    count,
    evening_out,
    spell,
    unevenness,
)
from apps.elemental_oblivion.rules.moves import applicant_key, names, own_mage
from apps.elemental_oblivion.rules.state import Applicant, Mage, State
from apps.engine.audiences import SeatId, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import Move
from apps.engine.text import Prose, counted
from apps.engine.wording import named


def pawns_wanted(state: State) -> int | None:
    return state.pawns_each if state.phase == "heartbeat" else state.hierarchy.number(Law.PAWNS)


def _cap(state: State) -> int:
    """Stretched if need be: a new cap holds at once, but a new count only from the next Epoch."""
    most = state.hierarchy.number(Law.NEW_PAWNS) or MOST_PAWNS
    return max(most, -(-(pawns_wanted(state) or 0) // len(ELEMENTS)))


def suggestion(state: State, seat: SeatId | None) -> str:
    partners = (each.pawns for each in state.applicants if seat in {*each.group} - {each.seat})
    others = count(*(mage.pawns for mage in state.active if mage.seat != seat), *partners)
    size = pawns_wanted(state) or max((len(mage.pawns) for mage in state.active), default=1)
    return spell(evening_out(others, pawns=min(size, 4 * _cap(state)), most=_cap(state)))


def _check_hand(state: State, pawns: str | None) -> str:
    wanted = pawns_wanted(state)
    if pawns is None or wanted not in (None, len(pawns)):
        raise Refusal(
            f"Choose {counted(wanted or 1, 'pawn')}, not {len(pawns or '')}.", Topic.FOUNDING
        )
    if max(count(pawns).values()) > _cap(state):
        cite = state.hierarchy.cite(Law.NEW_PAWNS)
        raise Refusal(f"By {cite}, take at most {_cap(state)} of one element.", Topic.FOUNDING)
    return pawns


def _check_evenness(state: State, hands: list[str]) -> None:
    if not hands or not state.hierarchy.has(Law.NEW_PAWNS):
        return
    present = spell(world.totals(state))
    best = evening_out(count(present), pawns=len("".join(hands)), most=len(hands) * _cap(state))
    if unevenness(count(present, *hands)) > unevenness(count(present, spell(best))):
        whose = "Your pawns" if len(hands) == 1 else "Between them, your group's pawns"
        raise Refusal(
            f"{whose} must leave the World's totals as even as they can be. {spell(best)} would.",
            Topic.JOINING,
        )


def valid_sponsors(state: State) -> list[SeatId]:
    founders = state.hierarchy.has(Law.FOUNDERS_SPONSOR)
    tenure = state.hierarchy.number(Law.ELDERS_SPONSOR)
    return [
        mage.seat
        for mage in state.active
        if (founders and mage.since_epoch_began)
        or (tenure is not None and state.beats - mage.arrived >= tenure)
    ]


def sponsors_needed(state: State) -> int:
    return (state.hierarchy.number(Law.SPONSORS) or 0) if state.phase == "heartbeat" else 0


def _check_group(state: State, group: list[Applicant], *, complete: bool) -> None:
    needed, most = sponsors_needed(state), state.hierarchy.number(Law.SPONSOR_ONCE)
    used = list(state.sponsorships)
    for applicant in group if needed else ():
        if len(applicant.sponsors) != needed or not set(applicant.sponsors) <= set(
            valid_sponsors(state)
        ):
            valid = names(valid_sponsors(state)) or "nobody"
            raise Refusal(
                f"It takes {counted(needed, 'Valid Sponsor')}. Valid now: {valid}.", Topic.JOINING
            )
        used.append(applicant.sponsors)
        if most is not None and used.count(applicant.sponsors) > most:
            raise Refusal(
                f"Together, {names(applicant.sponsors)} can sponsor nobody more in this Epoch.",
                Topic.JOINING,
            )
    if complete:
        _check_evenness(
            state, [each.pawns for each in group if not keeps_pawns(state, state.mage(each.seat))]
        )


def _applications_of(state: State, group: list[SeatId]) -> list[Applicant]:
    return [applicant for applicant in state.applicants if applicant.group == group]


def _break_up_groups_with(state: State, seat: SeatId) -> Iterator[Event]:
    for stranded in [each for each in state.applicants if seat in each.group]:
        state.applicants.remove(stranded)
        text = f"{named(seat)} enters without {named(stranded.seat)}, who must apply again."
        yield Event(
            kind="apply_again",
            text=text,
            effects=(Notify(only(stranded.seat), text, JOIN_FORM),),
            settles=(applicant_key(stranded.seat),),
        )


def keeps_pawns(state: State, mage: Mage | None) -> bool:
    """A returning Mage does, unless the number of pawns has changed while they were away."""
    return mage is not None and pawns_wanted(state) in (None, len(mage.pawns))


def _admit_if_ready(state: State, seats: list[SeatId]) -> Iterator[Event]:
    group = _applications_of(state, seats)
    if len(group) < len(seats) or any(set(each.sponsors) - set(each.vouched) for each in group):
        return
    state.applicants = [each for each in state.applicants if each not in group]
    try:
        _check_group(state, group, complete=True)
    except Refusal as refusal:
        text = f"The World has changed, so {names(seats)} must apply again. {refusal.text}"
        told = Notify(only(*seats), text, JOIN_FORM, even_the_actor=True)
        keys = tuple(map(applicant_key, seats))
        yield Event(kind="apply_again", text=text, effects=(told,), settles=keys)
        return
    for applicant in group:
        mage = Mage(seat=applicant.seat, pawns=applicant.pawns, arrived=state.beats, met=True)
        former = state.mage(applicant.seat)
        state.mages = [mage if each is former else each for each in state.mages]
        state.mages += [] if former else [mage]
        state.sponsorships += [applicant.sponsors] if applicant.sponsors else []
        verb = "returns to" if former else "enters"
        text = f"{named(mage.seat)} {verb} the World, with {mage.pawns}."
        yield from _break_up_groups_with(state, mage.seat)
        told = Notify(only(mage.seat), text, WORLD)
        yield Event(kind="enter", text=text, effects=(told,), settles=(applicant_key(mage.seat),))


class Join(Move):
    pawns: Pawns | None = None  # a returning Mage keeps theirs
    sponsors: list[SeatId] = []
    group: list[SeatId] = []  # other newcomers, to be judged together with
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat, mage = context.actor, state.mage(context.actor)
        assert seat is not None
        if state.phase == "founding" or mage in epochs.must_choose(state):
            pawns = _check_hand(state, self.pawns)
            if mage:
                mage.pawns = pawns
            else:
                state.mages.append(Mage(seat=seat, pawns=pawns))
            text = f"{named(seat)} claims a place as a Mage, with {pawns}."
            yield Event(kind="join", text=text, prose=self.text)
        elif mage and mage.active:
            raise Refusal("You are a Mage already. Pawns change only by trade.", Topic.TRADES)
        else:
            yield from self._apply(state, context, seat, mage)

    def _apply(
        self, state: State, context: Context, seat: SeatId, mage: Mage | None
    ) -> Iterator[Event]:
        mage = mage if keeps_pawns(state, mage) else None
        if mage and self.pawns not in (None, mage.pawns):
            raise Refusal(f"A returning Mage keeps their pawns: {mage.pawns}.", Topic.DEPARTURE)
        seats = sorted({seat, *self.group})
        if any(other not in context.roster.seats or state.mage(other) for other in self.group):
            raise Refusal("A group is made of newcomers at this table.", Topic.JOINING)
        applicant = Applicant(
            seat=seat,
            pawns=mage.pawns if mage else _check_hand(state, self.pawns),
            sponsors=sorted(set(self.sponsors)) if sponsors_needed(state) else [],
            group=seats,
        )
        state.applicants = [*(each for each in state.applicants if each.seat != seat), applicant]
        group = _applications_of(state, seats)
        _check_group(state, group, complete=len(group) == len(seats))
        text = f"{named(seat)} asks to enter the World"
        text += f", together with {names(self.group)}" if len(seats) > 1 else ""
        text += (
            f", and names {names(applicant.sponsors)} as sponsors." if applicant.sponsors else "."
        )
        told = Notify(only(*applicant.sponsors, *seats), text, WORLD)
        yield Event(kind="apply", text=text, prose=self.text, effects=(told,))
        yield from _admit_if_ready(state, seats)


class StandDown(Move):
    def play(self, state: State, context: Context) -> Iterator[Event]:
        mage = own_mage(state, context)
        if state.phase != "founding":
            raise Refusal(
                "Once the World has begun, a Mage leaves only by departing.", Topic.FOUNDING
            )
        state.mages.remove(mage)
        yield Event(kind="stand_down", text=f"{named(mage.seat)} will not be a Mage after all.")


class Sponsor(Move):
    mage: SeatId
    accept: bool = True

    def play(self, state: State, context: Context) -> Iterator[Event]:
        seat = own_mage(state, context).seat
        applicant = next((each for each in state.applicants if each.seat == self.mage), None)
        if applicant is None or seat not in set(applicant.sponsors) - set(applicant.vouched):
            raise Refusal("They are not waiting for you to sponsor them.", Topic.JOINING)
        if not self.accept:
            state.applicants.remove(applicant)
            text = f"{named(seat)} declines to sponsor {named(self.mage)}, who may ask others."
            yield Event(
                kind="sponsor",
                text=text,
                effects=(Notify(only(self.mage), text, JOIN_FORM),),
                settles=(applicant_key(self.mage),),
            )
            return
        applicant.vouched.append(seat)
        yield Event(kind="sponsor", text=f"{named(seat)} sponsors {named(self.mage)}.")
        yield from _admit_if_ready(state, applicant.group)
