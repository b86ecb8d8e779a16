"""Resolving a season.

The roll, the draft and the post are all this one pass over a copy of the state. Dice are kept by
what they were drawn for, so a ruling after the roll reuses them and draws only what it adds.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from apps.crm_domains.rules import budget, pools, works
from apps.crm_domains.rules.anchors import Rule
from apps.crm_domains.rules.charms import describe
from apps.crm_domains.rules.moves import called
from apps.crm_domains.rules.naming import by_domain_name, scheme_title
from apps.crm_domains.rules.numbers import (
    DIE,
    TOP_TRAIT,
    TRAITS,
    Trait,
    lowest,
    title,
)
from apps.crm_domains.rules.plan import Boosts, Check, Effort, Plan, leader_name, total
from apps.crm_domains.rules.state import STORYTELLER, Domain, Drawn, State, Work
from apps.engine.dice import Dice
from apps.engine.events import Card, Term, Working, at_least
from apps.engine.text import counted, fold, listed

BOTCH = "A botch, for the storyteller to tell."


@dataclass
class Report:
    lines: list[str] = field(default_factory=list)
    workings: list[Working] = field(default_factory=list)
    highlights: list[str] = field(default_factory=list)
    flags: list[str] = field(default_factory=list)  # for the storyteller's attention
    seen: list[str] = field(default_factory=list)  # the lines that a hidden Domain cannot hide


@dataclass(frozen=True)
class Throw:
    successes: int
    botch: bool


def corruption_pools(state: State, domain: Domain) -> tuple[list[Term], list[Term]]:
    for_a_die = state.house_rules.trade_per_corruption_die
    charms, trade = state.invocations, domain.trade // for_a_die
    tempting = [budget.seeming_term(domain, "power", charms)]
    tempting += [Term(label=f"Trade ÷ {for_a_die}", value=trade)] if trade else []
    resisting = [budget.seeming_term(domain, "corruption", charms)]
    if state.house_rules.quality_resists_corruption:
        resisting.append(Term(label="Quality (house rule)", value=domain.traits["quality"]))
    return tempting, resisting


class Season:
    def __init__(self, state: State, dice: Dice | None = None) -> None:
        """Resolves `state` in place. Without `dice`, those already drawn must be enough."""
        self.opening = {domain.id: domain.traits for domain in state.living}
        self.state, self.dice, self.plan = state, dice, Plan(state)
        self.reports: defaultdict[str, Report] = defaultdict(Report)
        self.boosts = {effort: Boosts() for effort in self.plan.efforts}
        self.wounds: list[int] = []  # interventions whose damage is for the storyteller to confirm
        self.succeeded: list[int] = []  # interventions
        self.finished: list[Effort] = []
        self._budget()
        for check in self.plan.checks:
            self._check(check)
        for domain in state.living:
            self._too_many_works(domain)
        met = [effort for effort in self.plan.efforts if self._roll_work(effort)]
        self._finish(met)
        for domain in state.living:
            self._corruption(domain)

    def _changes(self, domain: Domain) -> dict[Trait, str]:
        was, now = self.opening[domain.id], domain.traits
        return {
            t: f"{title(t)} {'rises' if now[t] > was[t] else 'falls'} to {now[t]}"
            for t in TRAITS
            if now[t] != was[t]
        }

    def card(self, domain: Domain) -> Card:
        report = self.reports[domain.id]
        return Card(
            title=domain.name,
            verdict="; ".join([*self._changes(domain).values(), *report.highlights]),
            lines=tuple(report.lines),
            workings=tuple(report.workings),
        )

    def open_card(self, domain: Domain) -> Card:
        """For everyone. Of a hidden Domain: its known Traits, its tribute, and what players did."""
        if not domain.hidden:
            return self.card(domain)
        known = [words for t, words in self._changes(domain).items() if t not in domain.hidden]
        tried = (
            f"{scheme_title(self.state, each)} "
            + ("succeeds." if each.number in self.succeeded else "comes to nothing.")
            for each in self.state.interventions
            if (each.domain, each.status) == (domain.id, "allowed") and each.seat != STORYTELLER
        )
        lines = (*self.reports[domain.id].seen, *tried, "The rest of its season is hidden.")
        return Card(title=domain.name, verdict="; ".join(known), lines=lines)

    def _faces(self, purpose: str, count: int) -> tuple[list[int], int | None]:
        drawn = self.state.dice.get(purpose, [])
        if (missing := count - sum(len(each.faces) for each in drawn)) > 0:
            assert self.dice is not None
            which, seat, what = purpose.rsplit("|", 2)
            domain = self.state.domain(which)
            seated = None if seat in ("", STORYTELLER) else seat
            what = "an intervention" if what.startswith("intervention") else what
            label = f"{domain.name}: {what}"
            roll = self.dice.roll(
                sides=DIE, count=missing, label=label, seat=seated, audience=domain.readers()
            )
            drawn = self.state.dice[purpose] = [
                *drawn,
                Drawn(roll=roll.number, faces=list(roll.faces)),
            ]
        faces = [face for each in drawn for face in each.faces][: max(count, 0)]
        return faces, drawn[0].roll or None if faces else None

    def _throw(
        self, domain: Domain, label: str, purpose: str, pool: list[Term], rule: Rule, sure: int = 0
    ) -> Throw:
        """`sure` of the pool's dice are successes without being rolled."""
        size = max(total(pool), 0)
        sure = min(sure, size)
        faces, roll = self._faces(purpose, total(pool) - sure)
        got = pools.successes(faces) + sure
        terms = [Term(label=f"Rolled on {len(faces)}d{DIE}", value=got - sure, roll=roll)]
        terms += [Term(label="Dice that the Leader made sure of", value=sure)] if sure else []
        self.reports[domain.id].workings += [
            Working(heading=label, label="Pool", terms=at_least(0, pool), total=size, rule=rule),
            Working(label="Successes", terms=tuple(terms), total=got, faces=tuple(faces)),
        ]
        return Throw(got, botch=not got and 1 in faces)

    def _say(self, domain: Domain, line: str, throw: Throw | None = None) -> None:
        report, botch = self.reports[domain.id], bool(throw and throw.botch)
        report.lines.append(f"{line} {BOTCH}" if botch else line)
        report.flags += [f"A botch: {line}"] if botch else []

    def _budget(self) -> None:
        for domain, claimant, _, ledger in self.plan.ledgers:
            report, who = self.reports[domain.id], leader_name(claimant)
            if claimant.order_in_hand is None and claimant.seat != STORYTELLER:
                self._say(domain, f"No order came from {who}, so things go on as before.")
            if ledger.short and claimant.order_in_hand:
                self._say(
                    domain,
                    f"{who} has {counted(ledger.short, 'Talent')} "
                    "fewer than planned, so the order is cut.",
                )
            if ledger.dragons:
                self._say(domain, f"{who} has {counted(ledger.dragons, 'Dragon')} at war.")
            if ledger.war < ledger.dragons or any(t.label == "Upkeep unpaid" for t in ledger.purse):
                self._say(domain, "Upkeep exceeds income, so there are no Works.")
                report.flags.append("Upkeep exceeds income.")
            report.workings.append(
                Working(
                    heading=f"{who}'s Talents",
                    label="Unspent, and lost",
                    terms=tuple(ledger.terms),
                    total=ledger.unspent,
                    rule=Rule.BUDGET,
                )
            )
        for domain in self.state.living:
            for line in self._tribute(domain):
                self._say(domain, line)
                self.reports[domain.id].seen.append(line)
        for domain, note in self.plan.notes:
            self._say(domain, note)
        for each in self.state.invocations:
            if each.status == "allowed" and (target := self.state.standing(each.domain)):
                use = describe(self.state, each)
                line = f"{called(each.seat)} invokes {each.charm.name}: {use}."
                self._say(target, line)
                self.reports[target.id].seen += [line] if each.seat != STORYTELLER else []

    def tribute_from(self, domain: Domain) -> Counter[str]:
        ledgers = (ledger for owner, _, _, ledger in self.plan.ledgers if owner is domain)
        return sum((Counter(ledger.tribute) for ledger in ledgers), Counter())

    def _tribute(self, domain: Domain) -> Iterator[str]:
        paid = self.tribute_from(domain)
        unpaid = Counter(domain.tribute_owed) - paid
        for heading, sums in (("Tribute paid", paid), ("Owed and unpaid", unpaid)):
            if payees := by_domain_name(self.state, sums).items():
                yield f"{heading}: {listed([f'{n:,} to {name}' for name, n in payees])}."

    def _check(self, check: Check) -> None:
        domain, difficulty = check.domain, total(check.difficulty)
        rule = Rule.HEROES if check.intervention else Rule.LEADERS
        throw = self._throw(domain, f"{check.who} {check.doing}", check.purpose, check.pool, rule)
        self.reports[domain.id].workings.append(
            Working(label="Difficulty", terms=tuple(check.difficulty), total=difficulty)
        )
        beyond = max(throw.successes - difficulty, 0)
        line = (
            f"{check.who} {check.doing}: {counted(throw.successes, 'success')} against difficulty "
            f"{difficulty}"
        )
        if check.intervention and throw.successes >= difficulty:
            self.succeeded.append(check.intervention.number)
        if throw.successes < difficulty:
            line += ", and fails."
        elif check.kind == "damage":
            line += f". {self._damage(check)}"
        else:
            line += f", so {beyond} beyond."
            aided = (
                [check.effort] if check.effort else [e for e in self.boosts if e.domain is domain]
            )
            for boosts in (self.boosts[effort] for effort in aided):
                setattr(boosts, check.kind, getattr(boosts, check.kind) + beyond)
        self._say(domain, line, throw)

    def _damage(self, check: Check) -> str:
        domain, each = check.domain, check.intervention
        assert each is not None
        before, name = domain.traits, title(each.trait)
        if before[each.trait] == lowest(each.trait):
            return f"The blow lands, but {name} can fall no lower."
        self.wounds.append(each.number)
        if not each.confirmed:
            return "The blow lands, but does no lasting harm."
        after = before | {each.trait: before[each.trait] - 1}
        domain.traits = after | {"power": min(after["power"], after["magnitude"])}
        dragged = ", and Power with it" if domain.traits != after else ""
        return f"{name} falls to {after[each.trait]}{dragged}."

    def _too_many_works(self, domain: Domain) -> None:
        funded, dice = (
            [e for e in self.plan.efforts if e.domain is domain and not e.hitch],
            Counter[str](),
        )
        for effort in sorted(funded, key=lambda each: each.rank):
            dice[fold(effort.work.key)] += total(self.plan.pool(effort, self.boosts[effort]))
        most = budget.seeming(domain, "magnitude", self.state.invocations)
        attempted = dict(dice.most_common(most))  # ties keep the order in which they were added
        for effort in funded:
            if fold(effort.work.key) not in attempted:
                effort.hitch = f"{domain.name} can attempt only {counted(most, 'Work')}."

    def _roll_work(self, effort: Effort) -> bool:
        """Returns whether it was rolled and, if a purchase, met its difficulty."""
        domain, work, boosts = effort.domain, effort.work, self.boosts[effort]
        label, target = (
            works.describe(self.state, work),
            works.target(self.state.house_rules, domain, work),
        )
        if len(domain.claimants) > 1 and (claimant := domain.claimant(effort.seat)):
            label += f" ({leader_name(claimant)})"
        if effort.hitch or target is None:
            if work.talents or work.kind == "route":
                self._say(domain, f"{label}: not rolled. {effort.hitch}")
            return False
        purpose = f"{domain.id}|{effort.seat}|Work {effort.rank[1]}"
        throw = self._throw(
            domain, label, purpose, self.plan.pool(effort, boosts), Rule.WORKS, boosts.assist
        )
        line = (
            f"{label}: {counted(throw.successes, 'success')} against difficulty {target.difficulty}"
        )
        if work.kind == "purchase":
            met = throw.successes >= target.difficulty
            self._say(domain, f"{line}." if met else f"{line}, and fails.", throw)
            return met
        progress = works.progress_on(domain, work) + max(throw.successes - target.difficulty, 0)
        works.set_progress(self.state, domain, work, progress)
        made = (
            f"for progress of {progress} out of {target.need}"
            if progress <= target.need
            else "which is enough"
        )
        self._say(domain, f"{line}, {made}.", throw)
        return True

    def _finish(self, rolled: list[Effort]) -> None:
        # Judged for all at once, before any effect can change what another Work needs.
        complete = [
            effort
            for effort in rolled
            if (target := works.target(self.state.house_rules, effort.domain, effort.work))
            and works.progress_on(effort.domain, effort.work) >= target.need
        ]
        for effort in complete:
            domain, work = effort.domain, effort.work
            if work.kind != "purchase" and self.is_finished(domain, work):
                continue  # by a partner, or by a rival claimant
            if partner := self.state.standing(work.partner):
                theirs = works.route_news(self.state, partner, works.mirrored(domain, work))
                self.reports[partner.id].highlights.append(theirs)
            news = works.finish(self.state, domain, work)
            if news is None:
                what = works.describe(self.state, work)
                self._say(domain, f"{what} cannot take effect, and keeps its progress.")
                continue
            self.finished.append(effort)
            if work.kind in ("improve", "reduce_corruption"):
                self._say(domain, f"{news}.")  # the headline has each Trait's net change
            else:
                self.reports[domain.id].highlights.append(news)

    def is_finished(self, domain: Domain, work: Work) -> bool:
        return any(
            (each.domain is domain and each.work.is_called(work.key))
            or (
                work.kind == each.work.kind == "route"
                and (each.domain.id, each.work.partner) == (work.partner, domain.id)
            )
            for each in self.finished
        )

    def _corruption(self, domain: Domain) -> None:
        tempting, resisting = (
            self._throw(domain, label, f"{domain.id}||{label}", pool, Rule.CORRUPTION).successes
            for label, pool in zip(
                ("Temptation", "Resistance"), corruption_pools(self.state, domain), strict=True
            )
        )
        rises = tempting > resisting and domain.traits["corruption"] < TOP_TRAIT
        self._say(
            domain,
            f"Corruption {'rises' if rises else 'holds'}: Power rolls "
            f"{counted(tempting, 'success')} "
            f"against {resisting}.",
        )
        if rises:
            domain.traits = domain.traits | {"corruption": domain.traits["corruption"] + 1}
