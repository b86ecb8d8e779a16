"""The Creation-Ruling Mandate, as the site sees it."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from apps.crm_domains.rules import (
    charms,
    founding,
    heroes,
    orders,
    realm,
    rulings,
    storytelling,
    turn,
)
from apps.crm_domains.rules.anchors import DESK_PAGE, FOUNDING_FORM, PLANNER, Rule
from apps.crm_domains.rules.moves import plays, why_not_modify
from apps.crm_domains.rules.sheets import sheets
from apps.crm_domains.rules.state import STORYTELLER, HouseRules, State
from apps.crm_domains.rules.view import View, build_view
from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.calendars import describe_days
from apps.engine.context import Context
from apps.engine.desk import TurnClock
from apps.engine.desk_moves import DESK_MOVES
from apps.engine.events import Event
from apps.engine.moves import Move, by_name
from apps.engine.protocol import Duty, Fate, Outcome, Stage, on_a_copy
from apps.engine.sheets import Sheet
from apps.engine.text import counted

MOVES: list[type[Move]] = [
    *(founding.Apply, founding.Approve, founding.ReturnApplication, founding.CreateDomain),
    *(turn.Start, orders.Order, rulings.RuleLeader, rulings.ReturnOrder, rulings.RateWork),
    *(heroes.CreateHero, heroes.Intervene, heroes.CallOff, heroes.RuleIntervention),
    *(heroes.ConfirmDamage, charms.DefineCharm, charms.Invoke, charms.RuleCharm),
    *(realm.Muster, realm.DescribeDomain, realm.FileSheet),
    *(storytelling.Correct, storytelling.GrantRaid, storytelling.SetTribute),
    *(storytelling.SetRoute, storytelling.SetClaimants, storytelling.Destroy),
    storytelling.Happening,
]
# These could change a pool or a difficulty. A Hero's damage has to be confirmed by someone.
MODIFIERS = {heroes.CreateHero, realm.FileSheet, *(m for m in MOVES if m.needs == "gm")} - {
    heroes.ConfirmDamage
}


class Mandate(TurnClock[State]):
    desk = turn.DESK
    sends_back = (rulings.ReturnOrder,)
    gm_title, gm_rule = "storyteller", Rule.STORYTELLER
    state_type = State
    state_version = 2
    house_rules_type = HouseRules
    moves = by_name([*MOVES, *DESK_MOVES])

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        return stored | {"coming_rules": None}

    def apply(self, state: State, move: Move, context: Context) -> Outcome[State]:
        if type(move) in MODIFIERS and (refusal := why_not_modify(state, context)):
            raise refusal
        return super().apply(state, move, context)

    def afterwards(self, state: State, context: Context) -> Iterator[Event]:
        if state.phase == "rolled":  # a ruling may call for more dice
            turn.draw_dice(state, context)
        return super().afterwards(state, context)

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, founding.follow_roster, self.afterwards)

    def rewind(self, *, past: State, present: State) -> State:
        state = super().rewind(past=past, present=present)
        return state.model_copy(update={"last_number": present.last_number})

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def stage(self, state: State) -> Stage:
        if state.phase == "waiting":
            return Stage("Founding", "Domains are being founded.", "0", started=False)
        claimants = [claimant for _, claimant in state.claims()]
        awaited = [each for each in claimants if each.seat != STORYTELLER] or claimants
        ordered = sum(each.order is not None for each in awaited)
        doing = {
            "orders": f"Orders are open: {ordered} of {len(awaited)} in.",
            "locked": "Orders are locked, and the storyteller is ruling on them.",
        }.get(state.phase, "The dice are rolled, and the report is being written.")
        return Stage(f"Season {state.season}", doing, str(state.season))

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        owed = list(self._owed_by_players(state, roster))
        ordering = any(duty.page == PLANNER for duty in owed)
        for seat in sorted(roster.gms):
            if rulings_due := rulings.waiting_for(state, Viewer(seat, is_gm=True)):
                text = f"{counted(rulings_due, 'ruling')} to make."
                owed.append(Duty(seat, text, DESK_PAGE, "Open the desk", private=True))
            elif state.phase == "waiting" and state.living:
                owed.append(Duty(seat, "Start the first season.", DESK_PAGE, "Open the desk"))
            elif text := self.desk.owed_by_gms(state, waiting_for_players=ordering):
                early = state.phase == "orders"
                owed.append(Duty(seat, text, DESK_PAGE, "Open the desk", optional=early))
        return owed

    def _owed_by_players(self, state: State, roster: Roster) -> Iterator[Duty]:
        applied = {each.seat: each.returned for each in state.applications}
        for seat in sorted(roster.seats):
            if applied.get(seat):
                text = f"Your application was returned: {applied[seat]}"
                yield Duty(seat, text, FOUNDING_FORM, "Apply again", private=True)
            elif not (seat in applied or seat in roster.gms or plays(state, seat)):
                yield Duty(
                    seat, "Found your Domain.", FOUNDING_FORM, "Found a Domain", private=True
                )
        for domain, claimant in state.claims():
            order, number = claimant.order, (state.domains.index(domain) + 1,)
            if claimant.seat not in roster.seats or orders.why_not_order(state, claimant):
                continue
            if order is None:
                yield Duty(
                    claimant.seat,
                    f"Plan {domain.name}'s season.",
                    PLANNER,
                    "Open the planner",
                    number,
                )
            elif trouble := orders.trouble_with(state, domain, claimant, order):
                yield Duty(
                    claimant.seat, trouble, PLANNER, "Open the planner", number, private=True
                )

    def characters(self, state: State) -> dict[SeatId, str]:
        names = {hero.seat: hero.sheet.name for hero in reversed(state.heroes)}
        return names | {
            c.seat: c.leader.name if c.leader else "" for _, c in reversed(state.claims())
        }

    def sealed_rolls(self, state: State) -> frozenset[int]:
        return frozenset(each.roll for drawn in state.dice.values() for each in drawn)

    def change_house_rules(self, state: State, house_rules: HouseRules) -> State:
        field = "house_rules" if state.phase == "waiting" else "coming_rules"
        return state.model_copy(update={field: house_rules})

    def sheets(self, state: State, context: Context) -> list[Sheet]:
        return list(sheets(state, context))

    def why_not_begin(self, state: State) -> str:
        return "" if state.living else "No Domain stands yet. Add one."

    def settle_seat(
        self, state: State, seat: SeatId, fate: Fate, context: Context
    ) -> Outcome[State]:
        steps = [partial(storytelling.retire, seat)] if fate == "retire" else []
        return on_a_copy(state, context, *steps)

    def pace(self, state: State) -> str:
        rules = state.house_rules
        days = (
            describe_days(rules.lock_days)
            if rules.lock_days
            else f"on day {rules.lock_day} of each month"
        )
        return f"Orders lock at {rules.lock_time:%H:%M} {days}"
