"""A Hero's intervention, and the invoking of a Charm."""

from collections.abc import Sequence

from django import forms

from apps.crm_domains.forms.planner import score_choices
from apps.crm_domains.page_types import MandateForm
from apps.crm_domains.rules import charms, heroes, works
from apps.crm_domains.rules.moves import called, speaks_for
from apps.crm_domains.rules.numbers import TOP_SCORE, TRAITS, title
from apps.crm_domains.rules.state import Work
from apps.crm_domains.rules.view import DomainView, View
from apps.engine.ids import label, pin
from apps.engine.moves import Move, parse
from apps.kit import LineField, Pick, WholeNumberField, line_field

WAITS = "It is with the storyteller, and secret from the others until the report."


def _known_works(domain: DomainView) -> dict[str, str]:
    """Those that any Domain might have under way, those seen to be, and one's own."""
    usual = [Work(kind="improve", trait=trait) for trait in TRAITS if trait != "corruption"]
    usual += [Work(kind="reduce_corruption"), *(domain.order.works if domain.order else ())]
    seen = {key: work.label for key, work in domain.works.items()}
    return {work.key: works.title_of(work) for work in usual} | seen


class AimedForm(MandateForm):
    """Its `aim` is a Domain's number and, after a bar, what in that Domain is aimed at."""

    done = WAITS
    aim = Pick(label="Aimed at")

    @property
    def view(self) -> View:
        return self.table.view

    def aims(self, domain: DomainView) -> dict[str, str]:
        raise NotImplementedError

    def offer_aims(self, **more: str) -> None:
        self.offer(
            "aim",
            {
                f"{domain.number}|{aim}": f"{domain.name}: {self.table.worded(words)}"
                for domain in self.view.domains.values()
                if not domain.destroyed
                for aim, words in self.aims(domain).items()
            }
            | more,
        )

    def aimed(self) -> tuple[str, str]:
        number, _, aim = self.cleaned_data["aim"].partition("|")
        return next((pin(d) for d in self.view.domains.values() if d.id == number), ""), aim


class InterventionForm(AimedForm):
    move, button = heroes.Intervene, "Send it to the storyteller"
    field_order = ["effect"]
    effect = forms.ChoiceField(label="To", choices=heroes.EFFECTS, widget=forms.RadioSelect)
    attribute = Pick()
    ability = Pick()
    text = line_field("How")

    def aims(self, domain: DomainView) -> dict[str, str]:
        return _known_works(domain) | {
            trait: f"its {title(trait)} (for damage)" for trait in TRAITS
        }

    def prepare(self) -> None:
        sheet = self.view.heroes[label(self.fixed["hero"])].sheet
        self.heading = f"{sheet.name} intervenes"
        self.intro = "If the Work that you name is not attempted this season, nothing comes of it."
        for name, choices in zip(("attribute", "ability"), score_choices(sheet), strict=True):
            self.offer(name, choices)
        self.offer_aims()

    def clean(self) -> dict[str, object]:
        aim, effect = (
            self.cleaned_data.get("aim", "").partition("|")[2],
            self.cleaned_data.get("effect"),
        )
        if effect and aim and (effect == "damage") != (aim in TRAITS):
            self.add_error("aim", "Damage is aimed at a Trait, and everything else at a Work.")
        return self.cleaned_data

    def moves(self) -> Sequence[Move]:
        domain, aim = self.aimed()
        values = {name: value for name, value in self.cleaned_data.items() if name != "aim"}
        at = {"domain": domain, "trait" if aim in TRAITS else "work": aim}
        return [parse(self.move, values | self.fixed | at)]


class InvocationForm(AimedForm):
    move, button = charms.Invoke, "Send it to the storyteller"
    amount = WholeNumberField(
        label="By how much", min_value=-charms.STRONGEST, max_value=charms.STRONGEST, initial=1
    )
    text = line_field("How")

    def aims(self, domain: DomainView) -> dict[str, str]:
        if self.effect == "belief":
            return {trait: title(trait) for trait in ("power", "magnitude", "corruption")}
        if self.effect == "attention":
            return {"": "your Leader"} if domain.mine else {}
        if self.effect != "loyalty":
            return _known_works(domain)
        return {
            f"{drain}|{gain}": f"from {called(drain)}" + (f" to {called(gain)}" if gain else "")
            for drain in domain.claimants
            for gain in ("", *domain.claimants)
            if gain != drain
        }

    def prepare(self) -> None:
        charm = next(each for each in self.view.charms if each.name == self.fixed["charm"])
        self.effect, self.heading, self.quote = charm.effect, f"Invoke {charm.name}", charm.text
        self.intro = f"Essence {charm.essence}. {charms.EFFECTS[charm.effect]}."
        mine = (e for e in self.view.heroes.values() if speaks_for(self.table.viewer, e.seat))
        self.offer_aims(**{f"|{pin(e)}": e.name for e in mine if self.effect == "attention"})

    def moves(self) -> Sequence[Move]:
        domain, aim = self.aimed()
        at = dict(zip(("drain", "gain"), aim.split("|"), strict=False))
        if self.effect != "loyalty":
            at = {{"belief": "trait", "attention": "hero"}.get(self.effect, "work"): aim}
        values = {name: self.cleaned_data[name] for name in ("amount", "text")}
        return [parse(self.move, values | self.fixed | at | {"domain": domain})]


class CharmForm(MandateForm):
    move, tied_to_turn, heading, button = charms.DefineCharm, False, "List a Charm", "List it"
    intro = (
        "It gets a wiki page, where each ruling on it will appear. The same name again revises it."
    )
    name = LineField()
    essence = WholeNumberField(label="Essence minimum", min_value=1, max_value=TOP_SCORE)
    effect = forms.ChoiceField(choices=charms.EFFECTS, widget=forms.RadioSelect)
    text = line_field("How you will rule on it")
