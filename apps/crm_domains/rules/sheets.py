"""The Mandate's position, as sheets. Orders and schemes are secret, and have the desk instead."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from statistics import median_low

from apps.crm_domains.rules import founding, works
from apps.crm_domains.rules.hiding import PART_NAMES, is_played, set_hidden
from apps.crm_domains.rules.moves import checked, domain_named, plays, why_not_modify
from apps.crm_domains.rules.naming import by_domain_name, named_work
from apps.crm_domains.rules.numbers import GRADES, TOP_TRAIT, TRAITS, lowest, title
from apps.crm_domains.rules.people_sheets import leaders_of, people, seat_names
from apps.crm_domains.rules.realm import Muster
from apps.crm_domains.rules.rulings import HARDEST_WORK, LONGEST_WORK
from apps.crm_domains.rules.state import STORYTELLER, Claimant, Domain, Dragon, Project, State, Work
from apps.crm_domains.rules.state import Sheet as Scores
from apps.crm_domains.rules.storytelling import LARGEST_WINDFALL, end_domain
from apps.engine.audiences import GMS, SeatId
from apps.engine.context import Context
from apps.engine.events import Effect, Notify, Refusal
from apps.engine.sheets import (
    Blank,
    Sheet,
    Values,
    choice,
    choices,
    copy_into,
    distinct,
    line,
    lines,
    prose,
    rows,
    tick,
    whole,
)
from apps.engine.text import LONGEST_REASON, fold

GRADE_NAMES = {str(steps): name for steps, name in enumerate(GRADES)}
OWN_WORKS: dict[str, str] = {
    **{str(trait): f"Improve {title(trait)}" for trait in TRAITS if trait != "corruption"},
    "reduce_corruption": "Reduce Corruption",
    "train": "Train a Dragon",
    "equip": "Equip a Dragon",
}


def sheets(state: State, context: Context) -> Iterator[Sheet]:
    refusal = why_not_modify(state, context)
    for sheet in _sheets(state, context):
        yield replace(sheet, save=partial(_refuse, refusal), remove=None) if refusal else sheet


def _refuse(refusal: Refusal, values: Values) -> None:
    raise refusal


def _sheets(state: State, context: Context) -> Iterator[Sheet]:
    season = whole("season", "Season", state.season, least=1)
    yield Sheet("calendar", "The calendar", "the calendar", [season], partial(copy_into, state))
    for domain in state.domains:
        yield from _parted(_domain(state, domain, context), domain)
        if not domain.destroyed:
            yield from (_works(state, domain), _pacts(state, domain))
            yield from leaders_of(state, domain, context)
    for seat in sorted(context.roster.seats - context.roster.gms):
        yield from [] if plays(state, seat) else [_new_domain(state, seat, context)]
    yield _new_domain(state, STORYTELLER, context)
    yield from people(state, context)


def _seats(domain: Domain) -> list[SeatId]:
    return [each.seat for each in domain.claimants]


def _account(domain: Domain) -> list[Blank]:
    longest = founding.LONGEST_DESCRIPTION
    return [
        line("name", "Name", domain.name),
        prose("description", "Description", domain.description, longest, optional=True),
        *(whole(t, title(t), domain.traits[t], least=lowest(t), most=TOP_TRAIT) for t in TRAITS),
    ]


def _hidden(domain: Domain) -> Blank:
    return choices("hidden", "Hidden from players", domain.hidden, PART_NAMES)


def _middle(state: State, *, but: Domain) -> Values:
    others = [each for each in state.living if each is not but and not each.hidden]
    return {t: median_low(each.traits[t] for each in others) for t in TRAITS if others}


def _new_domain(state: State, seat: SeatId, context: Context) -> Sheet:
    domain = Domain(name="", traits=founding.from_ones({}), claimants=[])

    def save(values: Values) -> None:
        founding.check_name(state, values["name"], but=None)
        copy_into(domain, values)
        domain.traits = checked({trait: values[trait] for trait in TRAITS})
        domain.claimants = [Claimant(seat=seat, leader=Scores(name=values["leader"]))]
        set_hidden(state, domain, values["hidden"] if seat == STORYTELLER else ())
        founding.admit(state, domain)

    blanks = [*_account(domain), line("leader", "Its Leader's name")]
    blanks += [_hidden(domain)] if seat == STORYTELLER else []
    heading = f"a Domain for {seat_names(state, context)[seat]}"
    return Sheet(
        f"domain-for-{seat}",
        "More Domains",
        heading,
        blanks,
        save,
        new=True,
        seats=[seat],
        head_start=_middle(state, but=domain),
    )


def _domain(state: State, domain: Domain, context: Context) -> Sheet:
    def save(values: Values) -> list[Notify]:
        founding.check_name(state, values["name"], but=domain)
        if state.phase == "rolled" and values["destroyed"] != domain.destroyed:
            raise Refusal("The season is rolled. Post it before a Domain ends or returns.")
        set_hidden(state, domain, values.get("hidden", ()))
        ends = values["destroyed"] and not domain.destroyed
        copy_into(domain, values)
        domain.traits = checked({trait: values[trait] for trait in TRAITS})
        steps = {name: values[name] for name in ("troops", "gear", "value")}
        if steps != domain.muster.model_dump():
            domain.muster = Muster(domain=domain.name, **steps).steps(state.house_rules, domain)
        distinct((row["name"] for row in values["dragons"]), "the Dragons")
        domain.dragons = [Dragon.model_validate(row) for row in values["dragons"]]
        for name in ("purchases", "achievements", "intimacies"):
            setattr(domain, name, values[name])
        if domain.destroyed and not ends and (domain.raids or domain.tribute_received):
            raise Refusal("A destroyed Domain has no raids and no tribute.")
        return [end_domain(state, domain)] if ends else []

    def remove() -> None:
        end_domain(state, domain)
        state.domains.remove(domain)

    muster, top = domain.muster, len(GRADES) - 1
    blanks = [
        *_account(domain),
        whole("raids", "Talents from raids this season", domain.raids, most=LARGEST_WINDFALL),
        whole("tribute_received", "Tribute to spend this season", domain.tribute_received),
        whole("troops", "Muster steps: troops", muster.troops, least=-1, most=top),
        whole("gear", "Muster steps: gear", muster.gear, least=-1, most=top),
        whole("value", "Muster steps: its value", muster.value, least=-1, most=2),
        rows(
            "dragons",
            "Improved Dragons",
            ((each.name, str(each.train), str(each.equip)) for each in domain.dragons),
            line("name", "Dragon", most=LONGEST_REASON),
            choice("train", "Training", "0", GRADE_NAMES),
            choice("equip", "Equipment", "0", GRADE_NAMES),
        ),
        lines("purchases", "Purchases", domain.purchases),
        lines("achievements", "Achievements", domain.achievements),
        lines("intimacies", "Intimacies", domain.intimacies),
        *([] if is_played(domain) else [_hidden(domain)]),
        tick("destroyed", "Destroyed", domain.destroyed),
    ]
    return Sheet(
        f"domain-{domain.id}",
        domain.name,
        domain.name,
        blanks,
        save,
        remove if context.moving_in else None,  # once it has a history, it can only be destroyed
        seats=_seats(domain),
        head_start=_middle(state, but=domain),
    )


def _parted(sheet: Sheet, domain: Domain) -> list[Sheet]:
    """A hidden Domain's sheet is two: what everyone knows of it, and the rest."""
    if not domain.hidden:
        return [sheet]

    def save(values: Values) -> Iterable[Effect] | None:
        return sheet.save(sheet.values | values)

    known = {"name", "description", "hidden", "destroyed", *TRAITS} - set(domain.hidden)
    part = partial(replace, sheet, save=save, head_start={})
    return [
        part(blanks=[each for each in sheet.blanks if each.name in known]),
        part(
            key=f"secret-{domain.id}",
            title=f"what is hidden of {domain.name}",
            blanks=[each for each in sheet.blanks if each.name not in known],
            remove=None,
            audience=GMS,
        ),
    ]


def _partners(state: State, domain: Domain) -> Blank:
    return choice(
        "partner", "Domain", "", {d.name: d.name for d in state.living if d is not domain}
    )


def _sides() -> list[Blank]:
    return [
        whole("ours", "Trade for us", most=TOP_TRAIT),
        whole("theirs", "For them", most=TOP_TRAIT),
    ]


def _works(state: State, domain: Domain) -> Sheet:
    """Only those with some progress: the terms set for a secret order are secret too."""

    def save(values: Values) -> None:
        wanted = [(_own_work(row), row["successes"]) for row in values["own"]]
        for row in values["routes"]:
            partner = domain_named(state, row["partner"]).id
            route = Work(kind="route", partner=partner, ours=row["ours"], theirs=row["theirs"])
            wanted.append((route, row["successes"]))
        for row in values["changes"]:
            if (project := Project.model_validate(row)) not in domain.projects:
                others = (e for e in domain.projects if fold(e.what) != fold(project.what))
                domain.projects = [*others, project]
            wanted.append((Work(kind="change", what=row["what"]), row["successes"]))
        keys = (named_work(state, work).key.replace("_", " ") for work, _ in wanted)
        distinct(keys, "the Works")
        had = [(each.work, each.successes) for each in domain.progress]
        dropped = [(work, 0) for work, successes in had if (work, successes) not in wanted]
        for work, successes in [*dropped, *(each for each in wanted if each not in had)]:
            works.set_progress(state, domain, work, successes)

    begun = ((named_work(state, each.work), each.successes) for each in domain.progress)
    progress = sorted(begun, key=lambda each: each[0].key)
    done = whole("successes", "Successes so far", 1, least=1)
    changes = ((works.project_for(domain, w), n) for w, n in progress if w.kind == "change")
    blanks = [
        rows(
            "own",
            "Works on the Domain and its army",
            (
                (w.trait or w.kind, w.what, n)
                for w, n in progress
                if w.kind not in ("route", "change")
            ),
            choice("work", "Work", "", OWN_WORKS),
            line("what", "Dragon", most=LONGEST_REASON, optional=True),
            done,
        ),
        rows(
            "routes",
            "Routes being built",
            ((w.partner, w.ours, w.theirs, n) for w, n in progress if w.kind == "route"),
            _partners(state, domain),
            *_sides(),
            done,
        ),
        rows(
            "changes",
            "Changes to the world",
            ((p.what, p.difficulty, p.need, n) for p, n in changes if p),
            line("what", "What", most=LONGEST_REASON),
            whole("difficulty", "Difficulty", most=HARDEST_WORK),
            whole("need", "Successes needed", 1, least=1, most=LONGEST_WORK),
            done,
        ),
    ]
    heading = f"the half-built Works of {domain.name}"
    return Sheet(
        f"works-{domain.id}",
        domain.name,
        heading,
        blanks,
        save,
        seats=_seats(domain),
        audience=domain.readers(),
    )


def _own_work(row: Values) -> Work:
    if row["work"] in TRAITS:
        return Work(kind="improve", trait=row["work"])
    if row["work"] != "reduce_corruption" and not row["what"]:
        raise Refusal("Name the Dragon that is being trained or equipped.")
    return Work(kind=row["work"], what="" if row["work"] == "reduce_corruption" else row["what"])


def _pacts(state: State, domain: Domain) -> Sheet:
    def save(values: Values) -> None:
        for name in ("routes", "tribute_owed", "tribute_paid"):
            distinct((row["partner"] for row in values[name]), "those rows")
        ids = {each.name: each.id for each in state.living}
        routes = {ids[r["partner"]]: r for r in values["routes"] if r["ours"] or r["theirs"]}
        domain.routes = {which: row["ours"] for which, row in routes.items()}
        for other in state.living:
            other.routes.pop(domain.id, None)
            if other.id in routes:
                other.routes[domain.id] = routes[other.id]["theirs"]
        for name in ("tribute_owed", "tribute_paid"):
            setattr(domain, name, {ids[row["partner"]]: row["talents"] for row in values[name]})

    partner, talents = _partners(state, domain), whole("talents", "Talents", 1, least=1)
    open_routes = (
        (other.name, domain.routes[other.id], other.routes[domain.id])
        for other in state.living
        if other.id in domain.routes
    )
    blanks = [
        rows("routes", "Open Routes", open_routes, partner, *_sides()),
        rows(
            "tribute_owed",
            "Tribute owed each season",
            by_domain_name(state, domain.tribute_owed).items(),
            partner,
            talents,
        ),
        rows(
            "tribute_paid",
            "Tribute paid last season",
            by_domain_name(state, domain.tribute_paid).items(),
            partner,
            talents,
        ),
    ]
    heading = f"the Routes and tribute of {domain.name}"
    return Sheet(f"pacts-{domain.id}", domain.name, heading, blanks, save, seats=_seats(domain))
