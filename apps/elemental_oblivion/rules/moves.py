"""What all moves of Elemental Oblivion share."""

from collections.abc import Iterable
from typing import Protocol, TypeVar

from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.state import Mage, Meeting, Proposal, State
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.text import listed
from apps.engine.wording import named


class Numbered(Protocol):
    number: int


NumberedT = TypeVar("NumberedT", bound=Numbered)


def numbered(things: Iterable[NumberedT], number: int, noun: str, topic: Topic) -> NumberedT:
    for thing in things:
        if thing.number == number:
            return thing
    raise Refusal(f"{noun} {number} is not there, or is over.", topic)


def names(seats: Iterable[SeatId]) -> str:
    return listed([named(seat) for seat in seats])


def own_mage(state: State, context: Context) -> Mage:
    mage = state.mage(context.actor)
    if mage is None:
        raise Refusal("Only a Mage can do that. Join the World first.", Topic.JOINING)
    if not mage.active:
        raise Refusal("You have departed the World, and must return first.", Topic.DEPARTURE)
    return mage


def require_mages(state: State, seats: Iterable[SeatId], topic: Topic) -> None:
    if not all(map(state.is_active, seats)):
        raise Refusal("Someone that you named is not a Mage in the World just now.", topic)


def require_heartbeat(state: State) -> None:
    if state.phase != "heartbeat":
        raise Refusal("That has to wait until an Epoch is under way.", Topic.BEAT)


# The keys of what is pending
PROPOSAL = "proposal/"


def proposal_key(proposal: Proposal) -> str:
    return f"{PROPOSAL}{proposal.number}/"


def meeting_key(meeting: Meeting, seat: SeatId = "") -> str:
    """Without a seat, it begins the keys of all who have a part in that Meeting."""
    return f"meeting/{meeting.number}/{seat and f'{seat}/'}"


def applicant_key(seat: SeatId) -> str:
    return f"applicant/{seat}/"


def settling(event: Event, *keys: str) -> Event:
    return event.model_copy(update={"settles": keys})
