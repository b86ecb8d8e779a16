"""Making a creator, and a creator's sub actions."""

from collections.abc import Sequence

from django import forms

from apps.aglaia_crafting.page_types import AglaiaForm
from apps.aglaia_crafting.rules import creators, equipment, items
from apps.aglaia_crafting.rules.holds import describe
from apps.aglaia_crafting.rules.house_rules import HouseRules
from apps.aglaia_crafting.rules.moves import own_creator
from apps.aglaia_crafting.rules.view import LotView, View
from apps.engine.ids import find, label
from apps.engine.moves import Move
from apps.engine.text import LONGEST_REASON, counted, figure, sentence, signed
from apps.kit import LineField, Pick, PostField, WholeNumberField


def type_choices(rules: HouseRules) -> dict[str, str]:
    return {
        name: f"{sentence(name)}: "
        + ", ".join(f"{signed(n)} to {act}" for act, n in talent.items())
        for name, talent in rules.types.items()
    }


def flavour_field() -> PostField:
    return PostField(label="Say a word about it", rows=2)


class CreatorForm(AglaiaForm):
    move, tied_to_turn = creators.CreateCreator, False
    heading, button = "Make your creator", "Come aboard"
    intro = "Creators start with nothing but a talent, which is added to every attempt they make."
    name = LineField(label="Creator's name")
    type = Pick(radio=True)
    text = PostField(label="Introduce them")

    def prepare(self) -> None:
        self.offer("type", type_choices(self.table.state.house_rules))
        if creator := self.table.view.creators.get(self.table.viewer.seat or ""):
            self.heading, self.button = "Change your creator", "Save"
            self.initial = {"name": creator.name, "type": creator.type}
        elif self.table.viewer.is_gm:
            self.intro += (
                " As a GM who also plays you will be labelled so, and cannot change a modifier "
                "after the roll."
            )


class ItemForm(AglaiaForm):
    """The item is hidden text, not a choice, so that the rules explain one that has gone."""

    verb: str
    did: str
    item = LineField(max_length=LONGEST_REASON, widget=forms.HiddenInput)
    count = WholeNumberField(label="How many", min_value=1)
    text = flavour_field()

    def lots(self, view: View) -> dict[str, LotView]:
        creator = view.creators.get(self.table.viewer.seat or "")
        return creator.inventory if creator else {}

    def prepare(self) -> None:
        given = self.fixed.pop("item")
        lot, name = find(self.lots(self.table.view).values(), given), label(given)
        free = lot.count - lot.reserved if lot else 0
        self.heading, self.button = f"{self.verb} {name}", self.verb
        self.initial = {"item": lot.pinned if lot else given, "count": free or 1}
        self.fields["count"].help_text = f"{free:,} free to {self.verb.lower()}."

    def moves(self) -> Sequence[Move]:
        values = self.cleaned_data
        self.done = f"{self.did} {describe(label(values['item']), values['count'])}."
        return super().moves()


class StowForm(ItemForm):
    move, verb, did = items.Stow, "Stow", "Stowed"
    intro = "Anyone may claim it from group storage, which is melted down when the cycle ends."


class DropForm(ItemForm):
    move, verb, did, drastic = items.Drop, "Drop", "Dropped", True
    intro = "What is dropped is gone for good. Stow it instead, and someone else can use it."


class ClaimForm(ItemForm):
    move, verb, did = items.Claim, "Claim", "Claimed"

    def prepare(self) -> None:
        super().prepare()
        self.initial["count"] = 1  # the rest of the crew draws on it too

    def lots(self, view: View) -> dict[str, LotView]:
        return view.storage


class GiveForm(ItemForm):
    move, verb, did = items.Give, "Give", "Gave"
    field_order = ["to"]
    to = Pick(radio=True)

    def prepare(self) -> None:
        super().prepare()
        crew = [
            (creator.seat, creator.name)
            for creator in self.table.view.creators.values()
            if creator.seat != self.table.viewer.seat and not (creator.out or creator.ashore)
        ]
        self.offer("to", dict(crew))
        if not crew:
            self.why_not = "Nobody else is aboard to take it."


class EquipmentForm(AglaiaForm):
    move, button, done = equipment.BuyEquipment, "Buy", "Your equipment is improved."
    intro = "Each level adds 1 to attempts of that kind. Spending never lowers your standing."
    levels = WholeNumberField(label="How many levels", min_value=1, initial=1)
    text = flavour_field()

    def prepare(self) -> None:
        action, rules = self.fixed["action"], self.table.state.house_rules
        self.heading = f"Buy {action} equipment"
        creator = own_creator(self.table.state, self.table.context)
        most = min(
            equipment.levels_on_sale(creator, action, rules),
            creator.influence // rules.equipment_price,
        )
        self.fields["levels"].help_text = f"You have {figure(creator.influence)} influence."
        self.fields["levels"].widget = forms.Select(
            choices=[
                (
                    levels,
                    f"{counted(levels, 'level')}, for {levels * rules.equipment_price:,} influence",
                )
                for levels in range(1, max(most, 1) + 1)
            ]
        )
