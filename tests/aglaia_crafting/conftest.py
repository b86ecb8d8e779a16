import pytest

from apps.aglaia_crafting.rules.ruleset import Aglaia
from tests.support.paper import Paper


class Ship(Paper):
    """Ada plays Sarn and ben plays Moss. Both are peasants, so a die is its own total."""

    def __init__(self, **options):
        super().__init__(Aglaia(), ["ada", "ben"], **options)
        self.do("ada", "create_creator", name="Sarn", type="peasant")
        self.do("ben", "create_creator", name="Moss", type="peasant")
        self.do("gm", "start")

    @property
    def sarn(self):
        return self.view().creators["ada"]

    @property
    def moss(self):
        return self.view().creators["ben"]

    def grant(self, name, count=1, influence=10, to="ada", **more):
        self.do(
            "gm",
            "grant_item",
            to=to,
            name=name,
            count=count,
            influence=influence,
            reason="r",
            **more,
        )

    def correct(self, **changes):
        self.do("gm", "correct", creator="ada", reason="r", **changes)

    def turn(self, move, *dice, **arguments):
        """Sarn gives this order, and the GM rolls these dice and posts. Returns her card."""
        self.do("ada", move, **arguments)
        self.do("gm", "roll_turn", dice=dice)
        return self.do("gm", "post_turn")[0].cards[0]


@pytest.fixture
def ship():
    return Ship()
