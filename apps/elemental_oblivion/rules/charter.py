"""The 65 founding rules. A game copies them at its start, and from then on reads only its own.

A `Law` is a mechanism of the engine, numbered by the cell of the rule that first carried it.
"""

import tomllib
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

MOST_CELLS = 400


class Law(IntEnum):
    REMEDIES = 7
    AGREEMENTS = 8
    WINNING = 9
    NO_INSTANT_WIN = 10
    PRIORITY = 12
    WHOLE_QUARTERS = 13
    ADD_AT_THE_END = 14
    REPEAL_AT_THE_BOTTOM = 15
    WORDING_LIMITS = 16
    FIXED_TOP = 17
    BALANCE = 18
    POWERS_FOLLOW_STRENGTH = 19
    PAWNS = 20
    MEETINGS = 21
    MASTERS = 22
    WINNING_MANA = 23
    ARBITRATION = 24
    SHIFTS = 25
    RULE_CHANGES = 26
    TRANSFERS = 27
    KEEPER = 28
    TRADES = 29
    VOTING = 30
    MANA = 31
    QUESTIONS = 32
    AMENDMENT = 33
    ONCE_A_BEAT = 34
    SPLIT_AND_MERGE = 35
    TAKING_EFFECT = 36
    DEPARTURE = 37
    MAXIMUM_SIZE = 38
    SHIFT_DISTANCE = 39
    NEXT_EPOCH = 40
    STRENGTHS = 41
    OPENING_POWERS = 42
    PAWN_PRESENT = 43
    MORE_OF_THE_GAINER = 44
    TIES_KEEP_POWERS = 45
    NEW_PAWNS = 46
    REBALANCING = 48
    SPONSORS = 49
    ACTIONS = 50
    FOUNDERS_SPONSOR = 51
    ELDERS_SPONSOR = 52
    SPONSOR_ONCE = 53
    PASSES = 54
    MEET_ONCE = 55
    MOST_MANA_WINS = 57
    HEARTBEAT_MANA = 58
    PROPHECIES_END_IT = 59
    PROPHESYING = 60
    HEART = 61
    VOTES_HARDEN = 62
    CLARIFICATIONS = 63
    BREAK = 64
    NEW_POWERS_COUNT = 65


# Without any one of these there would be no way to meet, propose, vote or beat (rule 10).
VITAL = frozenset(Law(cell) for cell in (21, 22, 26, 30, 36, 40, 61))


@dataclass(frozen=True)
class LiveNumber:
    label: str
    founding: int
    least: int
    most: int


LIVE_NUMBERS: dict[Law, tuple[LiveNumber, ...]] = {
    Law.WORDING_LIMITS: (LiveNumber("Percent", 20, 0, 1000),),
    Law.PAWNS: (LiveNumber("Pawns for each Mage", 8, 1, 40),),
    Law.WINNING_MANA: (LiveNumber("Mana to win", 108, 1, 100_000),),
    Law.TRANSFERS: (LiveNumber("Points transferred", 1, 0, 100),),
    Law.AMENDMENT: (
        LiveNumber("Heartbeats an extension adds", 1, 0, 10),
        LiveNumber("Extensions", 1, 0, 10),
    ),
    Law.ONCE_A_BEAT: (LiveNumber("Moves", 1, 0, 100), LiveNumber("Modifications", 1, 1, 100)),
    Law.DEPARTURE: (LiveNumber("Heartbeats of absence", 10, 1, 1000),),
    Law.MAXIMUM_SIZE: (LiveNumber("Cells", 76, 4, MOST_CELLS),),
    Law.SHIFT_DISTANCE: (LiveNumber("Cells moved", 8, 0, MOST_CELLS),),
    Law.STRENGTHS: (
        LiveNumber("Opening strength", 10, 1, 1000),
        LiveNumber("Highest strength", 15, 1, 1000),
        LiveNumber("Lowest strength", 5, 0, 1000),
    ),
    Law.PAWN_PRESENT: (LiveNumber("Pawns present", 1, 0, 100),),
    Law.NEW_PAWNS: (LiveNumber("Most pawns of one element", 4, 1, 40),),
    Law.SPONSORS: (LiveNumber("Sponsors", 2, 0, 10),),
    Law.ACTIONS: (LiveNumber("Actions", 1, 1, 20),),
    Law.ELDERS_SPONSOR: (LiveNumber("Heartbeats in the World", 10, 0, 1000),),
    Law.SPONSOR_ONCE: (LiveNumber("Mages sponsored", 1, 0, 100),),
    Law.PASSES: (LiveNumber("Numerator", 2, 0, 100), LiveNumber("Denominator", 3, 1, 100)),
    Law.MEET_ONCE: (LiveNumber("Meetings", 1, 1, 100),),
    Law.PROPHECIES_END_IT: (
        LiveNumber("Percent fulfilled", 50, 0, 100),
        LiveNumber("Fewest fulfilled", 3, 1, 100),
    ),
    Law.PROPHESYING: (LiveNumber("Prophecies a heartbeat", 1, 0, 20),),
    Law.VOTES_HARDEN: (LiveNumber("Hours", 6, 0, 168),),
    Law.BREAK: (
        LiveNumber("Hours for proposals", 24, 1, 336),
        LiveNumber("Hours for vetoes", 24, 1, 336),
        LiveNumber("Vetoes borne", 1, 0, 100),
    ),
}

_FILE = Path(__file__).with_name("wordings.toml")
WORDINGS = {int(cell): text for cell, text in tomllib.loads(_FILE.read_text("utf-8")).items()}
