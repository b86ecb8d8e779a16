"""The Creation-Ruling Mandate, as the site sees it."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from random import Random
from typing import Any

from apps.crm_domains.rules import (
    agenda,
    charms,
    checks,
    founding,
    heroes,
    hiding,
    mapping,
    orders,
    realm,
    rulings,
    storytelling,
    turn,
)
from apps.crm_domains.rules.anchors import Rule
from apps.crm_domains.rules.hints import hints
from apps.crm_domains.rules.house_rules import HouseRules
from apps.crm_domains.rules.moves import plays, why_not_modify
from apps.crm_domains.rules.pending import pending
from apps.crm_domains.rules.sheets import sheets
from apps.crm_domains.rules.state import State
from apps.crm_domains.rules.upgrades import UPGRADES
from apps.crm_domains.rules.view import View, build_view
from apps.engine.audiences import Roster, SeatId, Viewer
from apps.engine.calendars import HOURS_IN_A_WEEK, describe_days
from apps.engine.context import Context
from apps.engine.desk import TurnClock
from apps.engine.desk_moves import DESK_MOVES
from apps.engine.events import Event
from apps.engine.moves import Move, by_name
from apps.engine.pending import Pending
from apps.engine.protocol import Duty, Fate, Outcome, Stage, Step, copied, on_a_copy
from apps.engine.sheets import Sheet

MOVES: list[type[Move]] = [
    *(founding.Apply, founding.Approve, founding.ReturnApplication, founding.CreateDomain),
    *(turn.Start, orders.Order, rulings.RuleLeader, rulings.ReturnOrder, rulings.RateWork),
    *(heroes.CreateHero, heroes.Intervene, heroes.CallOff, heroes.RuleIntervention),
    *(heroes.ConfirmDamage, charms.DefineCharm, charms.Invoke, charms.RuleCharm),
    *(realm.Muster, realm.KeepDragons, realm.DescribeDomain, realm.FileSheet),
    *(storytelling.Correct, storytelling.GrantRaid, storytelling.SetTribute),
    *(storytelling.SetRoute, storytelling.SetClaimants, storytelling.Destroy),
    *(storytelling.Happening, hiding.Hide, hiding.Reveal, mapping.SetMap, mapping.PlaceDomains),
]
# These could change a pool or a difficulty.
MODIFIERS: tuple[type[Move], ...] = (
    heroes.CreateHero,
    realm.FileSheet,
    *[m for m in MOVES if m.needs == "gm"],
)
# But a Hero's damage has to be confirmed by someone, and the rest are only for show.
HARMLESS = (heroes.ConfirmDamage, hiding.Reveal, mapping.SetMap, mapping.PlaceDomains)


class Mandate(TurnClock[State]):
    desk = turn.DESK
    sends_back = (rulings.ReturnOrder,)
    gm_title, gm_rule = "storyteller", Rule.STORYTELLER
    state_type = State
    state_version = 4
    house_rules_type, house_rules_wait = HouseRules, True
    moves = by_name([*MOVES, *DESK_MOVES])

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        return UPGRADES[version](stored)

    def pending(self, state: State) -> Iterable[Pending]:
        return pending(state)

    def faults(self, state: State) -> Iterable[str]:
        return checks.faults(state)

    def audit(self, before: State, after: State, step: Step) -> Iterable[str]:
        return checks.audit(before, after, step)

    def hints(self, state: State, seat: SeatId, pick: Random) -> dict[str, Sequence[Any]]:
        return hints(state, seat, pick)

    def apply(self, state: State, move: Move, context: Context) -> Outcome[State]:
        modifies = isinstance(move, MODIFIERS) and not isinstance(move, HARMLESS)
        if modifies and (refusal := why_not_modify(state, context)):
            raise refusal
        return super().apply(state, move, context)

    def afterwards(self, state: State, context: Context) -> Iterator[Event]:
        if state.phase == "rolled":  # a ruling may call for more dice
            turn.draw_dice(state, context)
        yield from hiding.reveal_the_played(state)
        yield from realm.fit_musters(state)
        yield from super().afterwards(state, context)

    def reseat(self, state: State, context: Context) -> Outcome[State]:
        return on_a_copy(state, context, founding.follow_roster, self.afterwards)

    def rewind(self, *, past: State, present: State) -> State:
        kept = present.model_dump(include={"last_number", "last", "spoken"})
        state = copied(super().rewind(past=past, present=present).model_copy(update=kept))
        turn.forget_spoken_words(state)
        return state

    def why_not_rewind(self, *, past: State, present: State, viewer: Viewer) -> str:
        has_read = present.phase in ("locked", "rolled")
        could_order = past.season < present.season or past.phase in ("waiting", "orders")
        if has_read and could_order and (plays(past, viewer.seat) or plays(present, viewer.seat)):
            return (
                "You play, and the lock has shown you your rivals' plans. Post the season first, "
                "or ask a GM who does not play to rewind."
            )
        return ""

    def view(self, state: State, viewer: Viewer) -> View:
        return build_view(state, viewer)

    def stage(self, state: State) -> Stage:
        return agenda.stage(state)

    def duties(self, state: State, roster: Roster) -> list[Duty]:
        return agenda.duties(state, roster)

    def characters(self, state: State) -> dict[SeatId, str]:
        names = {hero.seat: hero.sheet.name for hero in reversed(state.heroes)}
        return names | {
            c.seat: c.leader.name if c.leader else "" for _, c in reversed(state.claims())
        }

    def sealed_rolls(self, state: State) -> frozenset[int]:
        drawn = (each.roll for rolls in state.dice.values() for each in rolls if each.roll)
        return frozenset({*drawn, *state.still_sealed})

    def change_house_rules(self, state: State, house_rules: HouseRules) -> State:
        if state.phase != "waiting":
            return state.model_copy(update={"coming_rules": house_rules})
        state = copied(state)
        realm.adopt(state, house_rules)
        return state

    def sheets(self, state: State, context: Context) -> list[Sheet]:
        return list(sheets(state, context))

    def why_not_begin(self, state: State) -> str:
        return "" if state.living else "No Domain stands yet. Add one."

    def settle_seat(
        self, state: State, seat: SeatId, fate: Fate, context: Context
    ) -> Outcome[State]:
        steps = [partial(storytelling.retire, seat)] if fate == "retire" else []
        return on_a_copy(state, context, *steps)

    def turn_hours(self, state: State) -> int:
        days, fewest = set(state.house_rules.lock_days), state.house_rules.shortest_days
        return max(HOURS_IN_A_WEEK // len(days) if days else 30 * 24, fewest * 24)

    def pace(self, state: State) -> str:
        rules = state.house_rules
        days = (
            describe_days(rules.lock_days)
            if rules.lock_days
            else f"on day {rules.lock_day} of each month"
        )
        return f"Orders lock at {rules.lock_time:%H:%M} {days}"
