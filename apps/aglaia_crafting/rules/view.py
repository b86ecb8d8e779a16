"""What one person may know of a game. Everything is public but the draft."""

from datetime import datetime

from pydantic import BaseModel

from apps.aglaia_crafting.rules import attempt, results, rulings, voyage
from apps.aglaia_crafting.rules.equipment import awaits_test
from apps.aglaia_crafting.rules.holds import Hold, Manifest, by_label, inventory, storage
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.numbers import ACTIONS, Action, Result
from apps.aglaia_crafting.rules.odds import odds
from apps.aglaia_crafting.rules.orders import bored_of, describe_order
from apps.aglaia_crafting.rules.standing_orders import describe_standing_order
from apps.aglaia_crafting.rules.state import Creator, Critical, Order, State, World
from apps.engine.audiences import SeatId, Viewer
from apps.engine.desk import Phase
from apps.engine.events import Card
from apps.engine.ids import pin
from apps.engine.protocol import copied
from apps.engine.wording import posted


class LotView(BaseModel):
    id: str
    name: str
    count: int
    influence: int
    crafted: bool
    reserved: int

    @property
    def pinned(self) -> str:
        return pin(self)


class SkillView(BaseModel):
    xp: int
    level: int
    progress: int  # towards the next level, in percent


class OrderView(BaseModel):
    action: Action
    summary: str
    item: str
    skill: str
    goods: dict[str, int]
    test: bool
    text: str
    modifier: int
    modifier_reason: str
    returned: str
    chance: int | None  # of success, in percent, until the roll


class CreatorView(BaseModel):
    seat: SeatId
    name: str
    type: str
    influence: int
    standing: int
    place: int
    skills: dict[str, SkillView]
    equipment: dict[Action, int]
    tests_due: list[Action]
    inventory: dict[str, LotView]
    order: OrderView | None
    insists: bool  # on an order that was sent back
    standing_order: str
    last_result: Result | None
    bored_of: str
    out: bool
    ashore: bool
    standing_by_turn: list[int | None]
    free_slots: int

    @property
    def is_full(self) -> bool:
        return not self.free_slots

    @property
    def crafts(self) -> list[str]:
        return [skill for skill in self.skills if skill not in ("gather", "trade")]


class WorldView(BaseModel):
    number: int
    theme: str
    name: str
    description: str
    difficulty: int
    finds: list[list[str]]  # the GM's own, by quality
    wares: list[list[str]]


class DraftView(BaseModel):
    result: Result
    card: Card
    modifier: int
    modifier_reason: str
    find_name: str
    default_name: str | None  # None where there is nothing for the GM to name
    critical: Critical | None


class View(BaseModel):
    phase: Phase
    cycle: int
    world: int
    turn: int
    adrift: bool
    lock_at: datetime | None
    post_at: datetime | None
    worlds: dict[int, WorldView]
    next_worlds: dict[int, WorldView]  # once they are charted
    creators: dict[SeatId, CreatorView]
    storage: dict[str, LotView]
    draft: dict[SeatId, DraftView] | None  # for GMs, between the roll and the post
    story: str | None  # for GMs

    @property
    def here(self) -> WorldView:
        return self.worlds[self.world]


def build_view(state: State, viewer: Viewer) -> View:
    places = {creator.seat: place for place, creator in voyage.standings(state)}
    return View(
        phase=state.phase,
        cycle=state.cycle,
        world=state.world,
        turn=state.turn,
        adrift=state.is_adrift,
        lock_at=state.lock_at,
        post_at=state.post_at,
        worlds=_chart(state.chart),
        next_worlds=_chart(state.coming_worlds[: state.house_rules.worlds_per_cycle]),
        creators={each.seat: _creator(each, state, places[each.seat]) for each in state.creators},
        storage=_lots(storage(state)),
        draft=_draft(state) if viewer.is_gm and state.phase == "rolled" else None,
        story=state.story if viewer.is_gm else None,
    )


def _chart(route: list[World]) -> dict[int, WorldView]:
    return {n: WorldView(number=n, **dict(world)) for n, world in enumerate(route, start=1)}


def _lots(hold: Hold) -> dict[str, LotView]:
    return {
        lot.name: LotView(
            id=lot.id,
            name=lot.name,
            count=lot.count,
            influence=lot.influence,
            crafted=lot.crafted,
            reserved=hold.reserved(lot),
        )
        for lot in hold.lots
    }


def _skill(xp: int, rules: HouseRules) -> SkillView:
    level = attempt.skill_level(xp, rules)
    progress = 100 if level == rules.top_skill_level else xp * 100 // rules.xp_per_level % 100
    return SkillView(xp=xp, level=level, progress=progress)


def _order(creator: Creator, order: Order, state: State) -> OrderView:
    pending = not order.returned and order.draft is None
    return OrderView(
        action=order.action,
        summary=describe_order(order),
        item=order.item,
        skill=order.skill,
        goods=by_label(order.goods),
        test=order.test,
        text=posted(order.story) if order.story else "",
        modifier=order.modifier,
        modifier_reason=order.modifier_reason,
        returned=order.returned,
        chance=odds(creator, order, state).to_succeed if pending else None,
    )


def _creator(creator: Creator, state: State, place: int) -> CreatorView:
    rules = state.house_rules
    return CreatorView(
        seat=creator.seat,
        name=creator.name,
        type=creator.type,
        influence=creator.influence,
        standing=creator.standing,
        place=place,
        skills={skill: _skill(xp, rules) for skill, xp in sorted(creator.xp.items())},
        equipment={action: creator.equipment[action] for action in ACTIONS},
        tests_due=[action for action in ACTIONS if awaits_test(creator, action, rules)],
        inventory=_lots(inventory(creator)),
        order=_order(creator, creator.order, state) if creator.order else None,
        insists=creator.insists,
        standing_order=describe_standing_order(creator, rules),
        last_result=creator.last_result,
        bored_of=bored_of(creator, rules),
        out=creator.out,
        ashore=creator.ashore,
        standing_by_turn=creator.standing_by_turn,
        free_slots=max(rules.slots - len(creator.inventory), 0),
    )


def _draft(state: State) -> dict[SeatId, DraftView]:
    cards = results.settle_orders(copied(state), Manifest(state))
    rules, drafts = state.house_rules, {}
    for creator, order in state.orders_in_hand():
        draft = order.draft
        assert draft is not None
        result = attempt.result_of(draft, rules)
        nameable = rulings.can_be_named(order, draft, rules)
        drafts[creator.seat] = DraftView(
            result=result,
            card=cards[creator.seat],
            modifier=draft.modifier,
            modifier_reason=draft.modifier_reason,
            find_name=draft.find_name,
            default_name=results.default_name(order, draft, state.here) if nameable else None,
            critical=results.critical_effect(draft, rules) if result in attempt.CRITICALS else None,
        )
    return drafts
