import pytest

from apps.open_table.rules.ruleset import OpenTable
from tests.support.paper import Paper

OWN = {"per": "character", "set_by": "owner"}
SHEET = {
    "counters": {
        "STR": OWN | {"start": 10},
        "Bonus": {"per": "character", "formula": "(STR - 10) / 2"},
        "HP": OWN | {"start": 8, "least": 0, "most": 12, "beside_story": True},
        "Luck": OWN | {"seen_by": "owner"},
    },
    "clauses": [
        {
            "action": "Strike",
            "times": 1,
            "target": "character",
            "then": [{"counter": "HP", "of": "target", "add": "-1d6"}],
        }
    ],
}


@pytest.fixture
def table():
    """Ada plays Mira, ben plays Osk, and the GM has a hidden Troll."""
    table = Paper(OpenTable(), ["ada", "ben"])
    table.do("gm", "define_sheet", **SHEET)
    table.do("ada", "create_character", name="Mira")
    table.do("ben", "create_character", name="Osk")
    table.do("gm", "create_character", name="Troll", hidden=True)
    return table
