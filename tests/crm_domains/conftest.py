import pytest

from apps.crm_domains.rules.ruleset import Mandate
from tests.support.paper import Paper

ABLE = {"attributes": {"wits": 2}, "abilities": {"bureaucracy": 2, "war": 2, "melee": 2}}
FIGHT = {"action": "fight", "attribute": "wits", "ability": "bureaucracy"}
TRAITS = {"military": 2, "power": 3, "quality": 2, "magnitude": 3, "corruption": 1}


def improve(trait, talents):
    return {"kind": "improve", "trait": trait, "talents": talents}


def route(partner, ours, theirs, talents):
    return {"kind": "route", "partner": partner, "ours": ours, "theirs": theirs, "talents": talents}


class Loaded:
    """The faces given, and then 2s, which neither succeed nor botch."""

    def __init__(self, faces):
        self.faces = iter(faces)

    def face(self, sides):
        return next(self.faces, 2)


class Realm(Paper):
    """Ada leads Arden and ben leads Brill. Each has 21 Talents after upkeep."""

    def __init__(self, **options):
        super().__init__(Mandate(), ["ada", "ben", "cy"], **options)
        for seat, name in [("ada", "Arden"), ("ben", "Brill")]:
            leader = {"name": f"Lord {name}", **ABLE}
            self.do(seat, "apply", name=name, backgrounds=2, traits=TRAITS, leader=leader)
            self.do("gm", "approve", domain=name)
        self.do("gm", "start")

    @property
    def arden(self):
        return self.view("ada").domains["Arden"]

    def order(self, *works, seat="ada", domain="Arden", **more):
        self.do(seat, "order", domain=domain, works=list(works), **more)

    def set(self, domain="Arden", **traits):
        self.do("gm", "correct", domain=domain, traits=traits, reason="r")

    def roll(self, *faces):
        self.source = Loaded(faces)
        self.do("gm", "roll_turn")

    def season(self, *faces):
        """Roll and post. Returns Arden's part of the report."""
        self.roll(*faces)
        return " ".join(self.do("gm", "post_turn")[0].cards[0].lines)

    def pools(self):
        """The size of each roll made for a Work, in order."""
        return [len(roll.faces) for roll in self.rolls if "Work" in roll.label]

    def charm(self, effect, seat="ada", allow=True, **use):
        self.do("gm", "define_charm", name=effect, essence=2, effect=effect)
        self.do(seat, "invoke", charm=effect, **use)
        self.do("gm", "rule_charm", number=self.state.last_number, allow=allow)

    def hero(self, effect, **aim):
        if not self.state.heroes:
            self.do("cy", "create_hero", sheet={"name": "Wick", **ABLE})
        self.do(
            "cy",
            "intervene",
            hero="Wick",
            domain="Arden",
            effect=effect,
            attribute="wits",
            ability="melee",
            **aim,
        )
        return self.state.last_number


@pytest.fixture
def realm():
    return Realm()
