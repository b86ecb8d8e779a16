"""The Mandate's part of the roll and the post."""

from collections import Counter
from collections.abc import Iterator

from apps.crm_domains.rules import charms, realm
from apps.crm_domains.rules.anchors import DESK_PAGE, Rule
from apps.crm_domains.rules.moves import addressed
from apps.crm_domains.rules.naming import scheme_title
from apps.crm_domains.rules.season import Season
from apps.crm_domains.rules.state import STORYTELLER, State
from apps.engine.audiences import EVERYONE, GMS
from apps.engine.context import Context
from apps.engine.desk import TURN_POSTED, Desk
from apps.engine.events import Card, Event, Notify, Refusal, Say
from apps.engine.moves import Move
from apps.engine.protocol import copied
from apps.engine.text import Prose
from apps.engine.wording import timed


def draw_dice(state: State, context: Context) -> None:
    """All that the season calls for and has not drawn yet."""
    state.dice = Season(copied(state), context.dice).state.dice


def _publish(state: State, context: Context) -> Iterator[Event]:
    doomed = [(domain, realm.surplus(state.house_rules, domain)) for domain in state.living]
    season = Season(state)
    cards = [season.open_card(domain) for domain in state.living]
    if state.amendments:
        cards.append(Card(title="Changed after the roll", lines=tuple(state.amendments)))
    yield Event(
        kind=TURN_POSTED,
        text=f"The report of season {state.season}",
        headline=True,
        prose=state.story,
        cards=tuple(cards),
        effects=(*charms.rulings_for_the_wiki(state), *_words_of_orders(state)),
    )
    if unseen := tuple(season.card(domain) for domain in state.living if domain.hidden):
        text = f"The hidden Domains in season {state.season}"
        yield Event(kind="unseen", text=text, audience=GMS, cards=unseen)
    yield from _lapsed(state)
    for domain, dragons in doomed:  # nobody chose in time, and the army has not grown back
        if lost := [each for each in dragons if each in realm.surplus(state.house_rules, domain)]:
            yield realm.disband(domain, lost)
    received = Counter[str]()
    for domain in state.living:
        domain.tribute_paid = dict(season.tribute_from(domain))
        received.update(domain.tribute_paid)
    for domain, claimant, order, ledger in season.plan.ledgers:
        state.spoken = max(state.spoken, order.serial if order.text else 0)
        ongoing = (work for work in order.works if work.kind != "purchase")
        claimant.unfinished = [work for work in ongoing if not season.is_finished(domain, work)]
        claimant.dragons_at_war, claimant.order, claimant.ruled = ledger.dragons, None, []
        domain.raids, domain.tribute_received = 0, received[domain.id]
    state.interventions, state.invocations, state.dice, state.amendments = [], [], {}, []
    state.season, state.called_off = state.season + 1, []
    realm.adopt(state, state.coming_rules or state.house_rules)
    yield from realm.fit_musters(state)
    yield _open_season(state, context, news="The season's report is posted.")


def _words_of_orders(state: State) -> Iterator[Say]:
    for domain, claimant in state.claims():
        if (order := claimant.order_in_hand) and order.text:
            seat = "" if claimant.seat == STORYTELLER else claimant.seat
            voice = claimant.leader.name if claimant.leader else ""
            yield Say(seat, voice, order.text, domain.readers() | addressed(claimant.seat))


def forget_spoken_words(state: State) -> None:
    """An order that a rewind brings back has had its say, in a post that may since have gone."""
    for _, claimant in state.claims():
        if claimant.order and claimant.order.serial <= state.spoken:
            claimant.order.text = ""


def _lapsed(state: State) -> Iterator[Event]:
    """Told to their owners alone, since a plot that never happened should stay secret."""
    for each in (each for each in state.schemes if each.status == "pending"):
        plan = scheme_title(state, each)
        text = f"{plan} was not ruled on before the report, so it did not happen."
        audience = addressed(each.seat)
        yield Event(kind="lapsed", text=text, audience=audience, effects=(Notify(audience, text),))


def _open_season(state: State, context: Context, *, news: str, prose: str = "") -> Event:
    for domain in state.living:
        domain.chart_traits()
    text = f"Orders for season {state.season} are open until {timed(state.open_orders(context))}."
    notice = Notify(EVERYONE, f"{news} {text}")
    return Event(kind="orders_open", text=text, prose=prose, effects=(notice,))


class Start(Move):
    needs = "gm"
    text: Prose = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        if state.phase != "waiting" or not state.living:
            raise Refusal("The seasons start once, after a Domain has been approved.", Rule.SEASON)
        yield _open_season(state, context, news="The first season begins.", prose=self.text)


DESK = Desk(
    "season",
    DESK_PAGE,
    Rule.SEASON,
    Rule.SEASON,
    roll=draw_dice,
    publish=_publish,
    secret_orders=True,
)
