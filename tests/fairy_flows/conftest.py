import pytest

from apps.fairy_flows.rules.ruleset import FairyFlows
from tests.support.paper import Paper

CAST = {
    "Wren": "watch_fey",
    "Rill": "trickle_fey",
    "Ember": "spark_sprite",
    "Tock": "nicknob",
    "Murk": "darkness_sprite",
    "Beast": "creature",
}


def faces(total):
    """Three dice that make this total with the usual base and Praxis, and no modifier."""
    dice = total - 10
    return [dice // 3, (dice + 1) // 3, (dice + 2) // 3]


class Glade(Paper):
    """One open scene, with the GM's six and ada's mortal, Ivy. Ben has no character."""

    def __init__(self, **options):
        super().__init__(FairyFlows(), ["ada", "ben"], **options)
        self.do("ada", "create_character", name="Ivy", kind="mortal")
        for name, kind in CAST.items():
            self.do("gm", "create_character", name=name, kind=kind)
        self.do("gm", "start")
        self.do("gm", "open_scene", name="Glade", flow="What now?", cast=["Ivy", *CAST])

    @property
    def scene(self):
        return self.state.scenes[0]

    def place(self, what, first, second, rating=20):
        speed, kind = what.split()
        self.do("gm", "place", speed=speed, kind=kind, ends=[first, second], rating=rating)
        return self.state.last_link

    def tokens(self, name, **amounts):
        self.do("gm", "set_tokens", character=name, **amounts)

    def roll(self, name, move, total=28, **arguments):
        """In a fresh round. `total` is before modifiers."""
        self.do("gm", "next_round", scene=1)
        seat = "ada" if name == "Ivy" else "gm"
        self.do(seat, move, character=name, dice=faces(total), **arguments)
        return self.who(name).last_roll

    def who(self, name):
        return self.view("gm").characters[name]

    def statuses(self, *numbers):
        return [self.view("gm").links[number].status for number in numbers]


@pytest.fixture
def glade():
    return Glade()
