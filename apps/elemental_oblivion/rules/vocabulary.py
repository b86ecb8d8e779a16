"""What Elemental Oblivion calls the parts of its counters and clauses."""

from apps.elemental_oblivion.rules.anchors import Topic
from apps.elemental_oblivion.rules.elements import ELEMENTS
from apps.engine.counters.terms import Vocabulary

WORDS = Vocabulary(
    per="mage",
    subject="Mage",
    world="the World",
    keeper="the Keeper",
    period="heartbeat",
    events={
        "heartbeat": ("At each beat", "each Mage"),
        "epoch": ("As an Epoch begins", "each Mage"),
        "meeting": ("As a Meeting closes", "each Mage present"),
        "proposal_passed": ("When a proposal passes", "each of its Masters"),
    },
    own_figures=("mana", *(f"{element}_pawns" for element in ELEMENTS)),
    world_figures=("heartbeat", "mages", *(f"{element}_strength" for element in ELEMENTS)),
    places={"meeting": "in a Meeting"},
    has_mana=True,
    rule=Topic.MECHANICS,
)
