"""A Domain that no player runs can keep its sheet hidden, or parts of it."""

from collections.abc import Collection, Iterator

from apps.crm_domains.rules.anchors import DOMAINS, Rule
from apps.crm_domains.rules.moves import AboutDomains, domain_named
from apps.crm_domains.rules.numbers import PARTS, TRAITS, Part, title
from apps.crm_domains.rules.state import STORYTELLER, Domain, State
from apps.engine.audiences import EVERYONE
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.text import Line, listed

PART_NAMES: dict[Part, str] = {
    **{trait: title(trait) for trait in TRAITS},
    "works": "Works",
    "army": "Army",
    "leader": "Leader",
    "people": "Intimacies",
}


def is_played(domain: Domain) -> bool:
    return any(each.seat != STORYTELLER for each in domain.claimants)


def set_hidden(state: State, domain: Domain, parts: Collection[Part]) -> None:
    if set(parts) - set(domain.hidden):
        if is_played(domain):
            raise Refusal(f"A player leads {domain.name}, so its sheet is open.", Rule.HIDDEN)
        if state.phase == "rolled":  # its dice are in the open log already
            raise Refusal("The season is rolled. Post it before you hide more.", Rule.HIDDEN)
    domain.hidden = [part for part in PARTS if part in parts]


def _reveal(state: State, domain: Domain, parts: Collection[Part]) -> Event:
    shown = [
        PART_NAMES[part] + (f" {domain.traits[part]}" if part in TRAITS else "")
        for part in domain.hidden
        if part in parts
    ]
    set_hidden(state, domain, [part for part in domain.hidden if part not in parts])
    text = f"{'More' if domain.hidden else 'All'} is now known of {domain.name}: {listed(shown)}."
    told = Notify(EVERYONE, text, DOMAINS)
    return Event(kind="reveal", text=text, rule=Rule.HIDDEN, effects=(told,))


def reveal_the_played(state: State) -> Iterator[Event]:
    for domain in state.domains:
        if domain.hidden and is_played(domain):
            yield _reveal(state, domain, PARTS)


class Hide(AboutDomains):
    needs = "gm"
    domain: Line
    parts: list[Part] = list(PARTS)

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = domain_named(state, self.domain)
        new = [PART_NAMES[p] for p in PARTS if p in self.parts and p not in domain.hidden]
        if not new:
            raise Refusal(f"That much of {domain.name} is hidden already.", Rule.HIDDEN)
        set_hidden(state, domain, [*domain.hidden, *self.parts])
        text = f"From now on, this is hidden of {domain.name}: {listed(new)}."
        yield Event(kind="hide", text=text, rule=Rule.HIDDEN)


class Reveal(AboutDomains):
    needs = "gm"
    domain: Line
    parts: list[Part] = list(PARTS)

    def play(self, state: State, context: Context) -> Iterator[Event]:
        domain = domain_named(state, self.domain)
        if not set(self.parts) & set(domain.hidden):
            raise Refusal(f"That much of {domain.name} is known already.", Rule.HIDDEN)
        yield _reveal(state, domain, self.parts)
