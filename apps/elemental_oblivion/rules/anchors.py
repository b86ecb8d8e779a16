"""What the rules link to: paragraphs of the rules page, and pages."""

from enum import StrEnum

WORLD = "elemental_oblivion:world"
JOIN_FORM = "elemental_oblivion:join"
MEETINGS = "elemental_oblivion:meetings"
PROPOSALS = "elemental_oblivion:proposals"
HIERARCHY = "elemental_oblivion:hierarchy"


class Topic(StrEnum):
    FOUNDING = "founding"
    JOINING = "joining-later"
    DEPARTURE = "departure"
    CALLING = "calling-a-meeting"
    MEETING_LIMITS = "meeting-again"
    CONTESTS = "contests"
    AGREEMENTS = "agreements"
    REPORTS = "meetings-held-elsewhere"
    TRANSFERS = "transfers"
    TRADES = "trades"
    RULINGS = "rulings-and-remedies"
    PROPHECIES = "prophecies"
    PROPOSALS = "proposals"
    VOTING = "voting"
    CHANGES = "kinds-of-change"
    LIVE_NUMBERS = "live-numbers"
    VOID = "void-changes"
    BEAT = "the-beat"
    WINNING = "winning"
    BREAK = "the-break"
    KEEPER = "the-keeper"
    CORRECTIONS = "corrections"
