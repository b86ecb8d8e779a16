"""What a game of the Mandate still needs in order to go on."""

from datetime import datetime, timedelta
from itertools import groupby
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from apps.crm_domains.rules.house_rules import HouseRules
from apps.crm_domains.rules.numbers import (
    CHEAPEST_PURCHASE,
    MOST_TALENTS_ON_A_WORK,
    TOP_SCORE,
    TOP_TRAIT,
    Ability,
    Attribute,
    Part,
    Trait,
)
from apps.engine.audiences import EVERYONE, GMS, Audience, SeatId
from apps.engine.calendars import next_monthly, next_weekly
from apps.engine.context import Context
from apps.engine.desk import TurnState
from apps.engine.ids import id_from
from apps.engine.moves import Arguments, Count
from apps.engine.text import Line, Name, fold

STORYTELLER = "storyteller"  # in place of a seat, for what any GM runs
CHARTED_SEASONS = 60

DomainId = str
Traits = dict[Trait, int]
Status = Literal["pending", "allowed", "denied"]
CharmEffect = Literal["speed", "belief", "corruption", "loyalty", "attention"]
HeroEffect = Literal["add_dice", "remove_dice", "lift_corruption", "damage"]
WorkKind = Literal["improve", "reduce_corruption", "train", "equip", "route", "purchase", "change"]
RouteValue = Annotated[int, Field(strict=True, ge=0, le=TOP_TRAIT)]


class Sheet(Arguments):
    """A Leader's or a Hero's scores."""

    name: Name
    attributes: dict[Attribute, Annotated[int, Field(strict=True, ge=1, le=TOP_SCORE)]] = {}
    abilities: dict[Ability, Annotated[int, Field(strict=True, ge=0, le=TOP_SCORE)]] = {}


class Work(Arguments):
    """One line of an order."""

    kind: WorkKind
    talents: int = Field(default=0, strict=True, ge=0, le=MOST_TALENTS_ON_A_WORK)
    trait: Trait | None = None
    what: Line = ""  # the Dragon, the purchase, or the change to the world
    resources: int = Field(default=CHEAPEST_PURCHASE, strict=True, ge=CHEAPEST_PURCHASE, le=20)
    partner: Line = ""  # a Domain: its id in the state, and its name in a move or a view
    ours: RouteValue = 0
    theirs: RouteValue = 0

    @property
    def key(self) -> str:
        """The same from season to season, so that progress adds up."""
        subject = {"improve": self.trait, "route": self.partner}.get(self.kind, self.what)
        return self.kind if self.kind == "reduce_corruption" else f"{self.kind}_{subject}"

    def is_called(self, key: str) -> bool:
        return fold(self.key) == fold(key)


class LeaderAction(Arguments):
    action: Literal["fight", "purge", "assist"]
    attribute: Attribute | None = None
    ability: Ability | None = None
    trait: Trait | None = None  # what a purge costs
    work: Count | None = None  # of this order, from 1
    explanation: Line = ""


class Edge(BaseModel):
    """The storyteller's say on one roll."""

    harder: int = 0
    stunt: int = 0


class Order(BaseModel):
    serial: int = 0
    works: list[Work] = []
    actions: list[LeaderAction] = []
    edges: list[Edge] = []  # one for each action
    tribute: dict[DomainId, int] = {}
    dragons_at_war: int = 0
    text: str = ""
    returned: str = ""


class Claimant(BaseModel):
    seat: SeatId
    share: int = 1
    leader: Sheet | None = None  # None until they file one
    dragons_at_war: int = 0
    unfinished: list[Work] = []  # repeated if they give no order
    order: Order | None = None
    ruled: list[tuple[LeaderAction, Edge]] = []  # this season's, which outlast a change of order

    def edge_for(self, action: LeaderAction) -> Edge:
        """A stunt was granted for its description, so it goes if that is rewritten."""
        for was, edge in reversed(self.ruled):
            if (was.action, was.attribute, was.ability) == (
                action.action,
                action.attribute,
                action.ability,
            ):
                return Edge(
                    harder=edge.harder, stunt=edge.stunt * (was.explanation == action.explanation)
                )
        return Edge()

    @property
    def order_in_hand(self) -> Order | None:
        return None if self.order is None or self.order.returned else self.order


class Progress(BaseModel):
    work: Work
    successes: int = 0


class Project(BaseModel):
    """The storyteller's terms for a change to the world."""

    what: str
    difficulty: int
    need: int


class Dragon(BaseModel):
    name: str
    train: int = 0  # grades above Normal
    equip: int = 0


class Muster(BaseModel):
    """Steps of army Magnitude given up for each, or gained by doing without."""

    troops: int = 0
    gear: int = 0
    value: int = 0


class Spot(Arguments):
    """In hundredths of the map, from its top left corner."""

    across: int = Field(strict=True, ge=0, le=100)
    down: int = Field(strict=True, ge=0, le=100)


class Map(Arguments):
    picture: str = Field(pattern=r"^[0-9a-f]{1,64}$")  # the token of an upload
    width: Count
    height: Count


def runs_in(levels: list[int]) -> list[tuple[int, int]]:
    return [(level, len(list(run))) for level, run in groupby(levels)]


class Domain(BaseModel):
    number: int = 0  # given as it enters the game, and never again
    name: str
    description: str = ""
    traits: Traits
    claimants: list[Claimant]
    routes: dict[DomainId, int] = {}  # this Domain's side of each, by partner
    progress: list[Progress] = []
    projects: list[Project] = []
    raids: int = 0  # this season's
    tribute_received: int = 0  # last season's, to spend in this
    tribute_paid: dict[DomainId, int] = {}  # last season's
    tribute_owed: dict[DomainId, int] = {}  # each season
    dragons: list[Dragon] = []  # any beyond the size of the army wait to be disbanded
    spared: int = 0  # improved Dragons that serve on, though a house rule has shrunk the army
    muster: Muster = Muster()
    purchases: list[str] = []
    achievements: list[str] = []
    intimacies: list[str] = []
    # At the opening of each of the latest seasons: a level, and for how many it lasted.
    history: dict[Trait, list[tuple[int, int]]] = {}
    destroyed: bool = False
    hidden: list[Part] = []  # from all but the GMs
    place: Spot | None = None  # on the map

    @property
    def id(self) -> DomainId:
        return str(self.number)

    @property
    def trade(self) -> int:
        return sum(self.routes.values())

    def charted(self, trait: Trait) -> list[int]:
        return [level for level, seasons in self.history.get(trait, ()) for _ in range(seasons)]

    def chart_traits(self) -> None:
        self.history = {
            trait: runs_in([*self.charted(trait), level][-CHARTED_SEASONS:])
            for trait, level in self.traits.items()
        }

    def readers(self, *parts: Part) -> Audience:
        """Who may know what depends on these parts of its sheet, or with none given, on all."""
        return GMS if any(each in parts or not parts for each in self.hidden) else EVERYONE

    def claimant(self, seat: SeatId | None) -> Claimant | None:
        return next((each for each in self.claimants if each.seat == seat), None)


class Application(BaseModel):
    number: int
    seat: SeatId
    name: str
    description: str
    backgrounds: int
    traits: Traits
    leader: Sheet
    returned: str = ""


class Hero(BaseModel):
    id: str
    seat: SeatId
    sheet: Sheet

    @property
    def name(self) -> str:
        return self.sheet.name


class Scheme(BaseModel):
    """An intervention or an invocation. Its Domain and its Hero are ids, or names in a view."""

    number: int  # counts everyone's, so only a GM who sees them all may know it
    id: str  # counts only its owner's
    seat: SeatId
    domain: DomainId = ""
    hero: str = ""
    work: str = ""  # a Work's key
    text: str = ""
    status: Status = "pending"
    reason: str = ""


class Intervention(Scheme):
    effect: HeroEffect
    trait: Trait  # that damage lowers
    against: Trait  # that sets the difficulty
    attribute: Attribute
    ability: Ability
    edge: Edge = Edge()
    confirmed: bool = False  # the damage


class Charm(BaseModel):
    name: str
    essence: int
    effect: CharmEffect
    text: str = ""

    @property
    def id(self) -> str:
        """A Charm is its name: listing the same one again revises it."""
        return id_from(fold(self.name))


class Invocation(Scheme):
    charm: Charm
    trait: Trait | None = None
    amount: int
    drain: SeatId = ""  # the claimant who loses Talents
    gain: SeatId = ""  # and the rival who gets them


class Drawn(BaseModel):
    roll: int  # 0 for a hidden Domain's, which is in the GMs' own log
    faces: list[int]


class State(TurnState):
    house_rules: HouseRules
    coming_rules: HouseRules | None = None
    season: int = 1
    domains: list[Domain] = []  # in the order of approval, which is the order of the dice
    map: Map | None = None
    applications: list[Application] = []
    lapsed: list[Application] = []  # of those who have left, while the season is rolled
    heroes: list[Hero] = []
    charms: list[Charm] = []
    interventions: list[Intervention] = []  # this season's
    invocations: list[Invocation] = []  # this season's
    called_off: list[Invocation] = []  # this season's, kept for their rulings
    dice: dict[str, list[Drawn]] = {}  # this season's, by what they were drawn for
    amendments: list[str] = []  # rulings made after the roll, for the report to own up to
    spoken: int = 0  # the serial of the last order whose words have been posted
    last_number: int = 0  # of applications and schemes
    last: dict[str, int] = {}  # the last number of a Domain, of a Hero, and of each seat's schemes

    def next_lock(self, context: Context) -> datetime:
        rules = self.house_rules
        soonest, at = context.now + timedelta(days=rules.shortest_days), rules.lock_time
        if rules.lock_days:
            return next_weekly(not_before=soonest, days=rules.lock_days, at=at, zone=context.zone)
        return next_monthly(not_before=soonest, day=rules.lock_day, at=at, zone=context.zone)

    def count_orders(self, *, returned: bool = False) -> int:
        orders = (claimant.order for _, claimant in self.claims())
        return sum(bool(order and bool(order.returned) == returned) for order in orders)

    @property
    def living(self) -> list[Domain]:
        return [domain for domain in self.domains if not domain.destroyed]

    def claims(self) -> list[tuple[Domain, Claimant]]:
        return [(domain, claimant) for domain in self.living for claimant in domain.claimants]

    @property
    def schemes(self) -> list[Intervention | Invocation]:
        return [*self.interventions, *self.invocations]

    def domain(self, which: DomainId) -> Domain:
        """It may have been destroyed."""
        return next(each for each in self.domains if each.id == which)

    def standing(self, which: DomainId) -> Domain | None:
        return next((each for each in self.living if each.id == which), None)

    def hero(self, which: str) -> Hero:
        return next(each for each in self.heroes if each.id == which)

    def own_up_to(self, text: str, readers: Audience) -> None:
        """The report lists what was changed after the roll, but for what is hidden."""
        if self.phase == "rolled" and readers.everyone:
            self.amendments.append(text)

    def readers_of(self, scheme: Scheme) -> Audience:
        """Once the season is posted. What the storyteller does to a hidden Domain stays hidden."""
        own = scheme.seat == STORYTELLER and scheme.domain
        return self.domain(scheme.domain).readers() if own else EVERYONE

    def count(self, of: str) -> int:
        self.last[of] = self.last.get(of, 0) + 1
        return self.last[of]

    def next_number(self) -> int:
        self.last_number += 1
        return self.last_number

    def scheme_id(self, seat: SeatId) -> str:
        return id_from((seat, self.count(f"scheme/{seat}")))
