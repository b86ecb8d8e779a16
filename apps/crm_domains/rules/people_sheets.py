"""The sheets of the Mandate's Leaders, Heroes and Charms."""

from collections.abc import Iterator

from apps.crm_domains.rules.charms import EFFECTS
from apps.crm_domains.rules.moves import called, dismiss_heroes
from apps.crm_domains.rules.numbers import ABILITIES, ATTRIBUTES, TOP_SCORE, title
from apps.crm_domains.rules.state import STORYTELLER, Charm, Claimant, Domain, Hero, State
from apps.crm_domains.rules.state import Sheet as Scores
from apps.engine.audiences import SeatId
from apps.engine.context import Context
from apps.engine.events import Refusal
from apps.engine.sheets import Blank, Sheet, Values, choice, distinct, line, rows, whole
from apps.engine.text import LONGEST_REASON


def seat_names(state: State, context: Context) -> dict[SeatId, str]:
    claims = (each.seat for domain in state.domains for each in domain.claimants)
    seats = {*context.roster.seats, *claims, *(hero.seat for hero in state.heroes)}
    return {seat: called(seat) for seat in [STORYTELLER, *sorted(seats)]}


def _scores(scores: Scores | None) -> list[Blank]:
    attributes, abilities = (scores.attributes, scores.abilities) if scores else ({}, {})
    return [
        line("name", "Name", scores.name if scores else ""),
        *(whole(n, title(n), attributes.get(n, 1), least=1, most=TOP_SCORE) for n in ATTRIBUTES),
        *(whole(n, title(n), abilities.get(n, 0), most=TOP_SCORE) for n in ABILITIES),
    ]


def _scored(values: Values, was: Scores | None) -> Scores:
    """A score at its lowest is left out, unless it was written down before."""
    if not values["name"]:
        raise Refusal("They need a name.")
    listed = {*was.attributes, *was.abilities} if was else set()
    return Scores(
        name=values["name"],
        attributes={n: values[n] for n in ATTRIBUTES if values[n] > 1 or n in listed},
        abilities={n: values[n] for n in ABILITIES if values[n] or n in listed},
    )


def leaders_of(state: State, domain: Domain, context: Context) -> Iterator[Sheet]:
    def sheet(claimant: Claimant, *, new: bool) -> Sheet:
        def check_claims() -> None:
            if state.phase == "rolled":
                raise Refusal("The season is rolled. Post it before claims change hands.")
            state.orders_given += 1

        def save(values: Values) -> None:
            if new or values["seat"] != claimant.seat:
                check_claims()
                if domain.claimant(values["seat"]):
                    raise Refusal(f"They have a claim to {domain.name} already.")
                claimant.order = None
            claimant.seat, claimant.share = values["seat"], values["share"]
            claimant.leader = _scored(values, claimant.leader)
            claimant.dragons_at_war = values["dragons_at_war"]
            domain.claimants += [claimant] if new else []

        def remove() -> None:
            check_claims()
            domain.claimants.remove(claimant)

        blanks = [
            choice("seat", "Played by", claimant.seat, seat_names(state, context)),
            whole("share", "Shares of the Talents", claimant.share, least=1, most=100),
            whole("dragons_at_war", "Dragons at war", claimant.dragons_at_war),
            *_scores(claimant.leader),
        ]
        name = claimant.leader.name if claimant.leader else called(claimant.seat)
        return Sheet(
            f"leader-{domain.id}-{'new' if new else claimant.seat}",
            domain.name,
            f"another claimant to {domain.name}" if new else f"{name}, Leader of {domain.name}",
            blanks,
            save,
            remove if len(domain.claimants) > 1 and not new else None,
            new=new,
            seats=[claimant.seat],
            audience=domain.readers(),
        )

    yield from (sheet(each, new=False) for each in domain.claimants)
    yield sheet(Claimant(seat=STORYTELLER), new=True)


def _hero(state: State, hero: Hero | None, context: Context) -> Sheet:
    def remove() -> None:
        assert hero is not None
        if any(each.hero == hero.id for each in state.schemes):
            raise Refusal("Wait until the season is posted.")
        dismiss_heroes(state, [hero])

    def save(values: Values) -> None:
        which = hero.id if hero else str(state.count("hero"))
        saved = Hero(
            id=which, seat=values["seat"], sheet=_scored(values, hero.sheet if hero else None)
        )
        if hero and saved.seat != hero.seat and any(e.hero == which for e in state.schemes):
            raise Refusal("Wait until the season is posted, to change who plays them.")
        state.heroes = [saved if each is hero else each for each in state.heroes]
        state.heroes += [] if hero else [saved]
        distinct((each.name for each in state.heroes), "the Heroes")

    seat = hero.seat if hero else STORYTELLER
    return Sheet(
        f"hero-{hero.id if hero else 'new'}",
        "Heroes and Charms",
        hero.sheet.name if hero else "a Hero",
        [
            choice("seat", "Played by", seat, seat_names(state, context)),
            *_scores(hero.sheet if hero else None),
        ],
        save,
        remove if hero else None,
        new=hero is None,
        seats=[seat],
    )


def people(state: State, context: Context) -> Iterator[Sheet]:
    def save(values: Values) -> None:
        distinct((row["name"] for row in values["charms"]), "the Charms")
        state.charms = [Charm(**row) for row in values["charms"]]

    yield from (_hero(state, hero, context) for hero in [*state.heroes, None])
    charms = rows(
        "charms",
        "Charms",
        ((each.name, each.essence, each.effect, each.text) for each in state.charms),
        line("name", "Charm"),
        whole("essence", "Essence", 1, least=1, most=TOP_SCORE),
        choice("effect", "Effect", "speed", {k: v.partition(":")[0] for k, v in EFFECTS.items()}),
        line("text", "Text", most=LONGEST_REASON, optional=True),
    )
    yield Sheet("charms", "Heroes and Charms", "the Charms", [charms], save)
