"""Where a game stands, and who owes what."""

from collections.abc import Iterator

from apps.crm_domains.rules import orders, realm, rulings
from apps.crm_domains.rules.anchors import ARMY_FORM, DESK_PAGE, DOMAINS, FOUNDING_FORM, PLANNER
from apps.crm_domains.rules.moves import claimants_of, plays
from apps.crm_domains.rules.state import STORYTELLER, State
from apps.crm_domains.rules.turn import DESK
from apps.engine.audiences import Roster, Viewer
from apps.engine.protocol import Duty, Stage
from apps.engine.text import counted


def _owed_by_players(state: State, roster: Roster) -> Iterator[Duty]:
    applied = {each.seat: each.returned for each in state.applications}
    for seat in sorted(roster.seats):
        if applied.get(seat):
            text = f"Your application was returned: {applied[seat]}"
            yield Duty(seat, text, FOUNDING_FORM, "Apply again", private=True)
        elif not (seat in applied or seat in roster.gms or plays(state, seat)):
            yield Duty(seat, "Found your Domain.", FOUNDING_FORM, "Found a Domain", private=True)
    for domain in state.living if state.phase != "rolled" else ():
        text = f"Choose which Dragons {domain.name} keeps, before the season is rolled."
        for seat in sorted(roster.seats) if realm.surplus(state.house_rules, domain) else ():
            if claimants_of(domain).admits(Viewer(seat, seat in roster.gms)):
                yield Duty(seat, text, ARMY_FORM, "Choose", (domain.number,), private=True)
    for domain, claimant in state.claims():
        order, number = claimant.order, (domain.number,)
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
            yield Duty(claimant.seat, trouble, PLANNER, "Open the planner", number, private=True)


def stage(state: State) -> Stage:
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


def duties(state: State, roster: Roster) -> list[Duty]:
    owed = list(_owed_by_players(state, roster))
    ordering = any(duty.page == PLANNER for duty in owed)
    founding = any(duty.page == FOUNDING_FORM for duty in owed)
    for seat in sorted(roster.gms):
        step = "lock" if plays(state, seat) else "roll"
        if rulings_due := rulings.waiting_for(state, Viewer(seat, is_gm=True)):
            text = f"{counted(rulings_due, 'ruling')} to make."
            owed.append(Duty(seat, text, DESK_PAGE, "Open the desk", private=True))
        elif state.phase == "waiting" and state.living:
            owed.append(Duty(seat, "Start the first season.", DESK_PAGE, "Open the desk"))
        elif state.phase == "waiting" and not founding:
            text = "No Domain stands yet. Create one, or wait for an application."
            owed.append(Duty(seat, text, DOMAINS, "See the Domains", optional=True))
        elif text := DESK.owed_by_gms(state, waiting_for_players=ordering, step=step):
            early = state.phase == "orders"
            owed.append(Duty(seat, text, DESK_PAGE, "Open the desk", optional=early))
    return owed
