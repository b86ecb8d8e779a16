"""What the rules link to: paragraphs of the rules page, and pages."""

from enum import StrEnum

PARTY = "open_table:party"
NEW_CHARACTER = "open_table:create"
ROUND_FORM = "open_table:round"
START_FORM = "open_table:start"


class Rule(StrEnum):
    CHARACTERS = "characters"
    SHEETS = "sheets"
    ROUNDS = "rounds"
