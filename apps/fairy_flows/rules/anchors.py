"""The paragraphs of the full rules that the code links to, and the pages that duties open."""

from enum import StrEnum


class Rule(StrEnum):
    CHARACTERS = "characters"
    SCENES = "scenes"
    FLOWS = "flows"
    ROUNDS = "rounds"
    PRAXIS = "the-praxis-roll"
    LINKS = "links-and-components"
    MAKING = "making-a-link"
    SETTLING = "settling"
    SLOWING = "slowing"
    ACTING = "acting"
    INTERFERING = "interfering"
    TOKENS = "tokens"
    SPELLS = "spells"
    BURN = "burn"
    DREAMS = "dreamlike-scenes"
    GM = "the-gm"


SCENES_TAB = "scenes"
CHARACTER_FORM = "fairy_flows:new_character"
OPENING_FORM = "fairy_flows:open"
ENTRANCE_FORM = "fairy_flows:enter"
ACTION_FORM = "fairy_flows:act"
INTERFERENCE_FORM = "fairy_flows:interfere"
ROUND_FORM = "fairy_flows:next_round"
BID_FORM = "fairy_flows:bid"
REAL_FORM = "fairy_flows:real"
