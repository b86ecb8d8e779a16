"""Forms for a character's sheet, and for coming and going."""

from apps.engine.wording import POSTED
from apps.fairy_flows.forms.base import SceneForm
from apps.fairy_flows.page_types import FairyForm
from apps.fairy_flows.rules import burn, characters, scenes
from apps.fairy_flows.rules.numbers import KINDS, SORTS, TOP_PRAXIS, USUAL_PRAXIS
from apps.fairy_flows.rules.state import Scene
from apps.fairy_flows.rules.view import CharacterView
from apps.kit import (
    LineField,
    MarkupField,
    Pick,
    PostField,
    WholeNumberField,
    reason_field,
)


class SheetForm(FairyForm):
    name = LineField()
    kind = Pick(radio=True)
    praxis = WholeNumberField(
        max_value=TOP_PRAXIS,
        initial=USUAL_PRAXIS,
        help_text=f"Skill at magic, from 0 to {TOP_PRAXIS}. Ask your GM before raising it.",
    )
    about = MarkupField(
        label="Who they are",
        max_length=characters.LONGEST_DESCRIPTION,
        required=False,
    )

    def prepare(self) -> None:
        self.offer("kind", {kind: f"{n.title}. {n.specialty}" for kind, n in KINDS.items()})


class CreateForm(SheetForm):
    move, heading, button = characters.CreateCharacter, "Make a character", "Make the character"


def _sheet_of(form: FairyForm) -> CharacterView:
    sheet: CharacterView = form.table.view.characters[form.fixed["character"]]
    return sheet


class ReviseForm(SheetForm):
    move, button = characters.Revise, "Save the sheet"

    def prepare(self) -> None:
        super().prepare()
        sheet = _sheet_of(self)
        self.heading, self.initial = f"Change {sheet.name}", dict(sheet)
        if self.table.state.has_appeared(sheet.name):
            self.fields = {"about": self.fields["about"]}
        if sheet.about.startswith(POSTED):
            self.initial["about"], self.fields["about"].label = "", "Describe them anew"
            self.fields["about"].help_text = "In a new post. Or edit the post that does now."

    def clean_about(self) -> str | None:
        kept = _sheet_of(self).about.startswith(POSTED)
        return self.cleaned_data["about"] or (None if kept else "")


class CorrectForm(FairyForm):
    shows_effect = True
    move, button = characters.Correct, "Correct the sheet"
    kind = Pick()
    praxis = WholeNumberField(max_value=TOP_PRAXIS)
    reason = reason_field()

    def prepare(self) -> None:
        self.heading, self.initial = f"Correct {self.fixed['character']}", dict(_sheet_of(self))
        self.offer("kind", {kind: nature.title for kind, nature in KINDS.items()})


class BurnsForm(FairyForm):
    move, button = characters.ClearBurns, "Clear"
    burns = Pick(many=True)

    def prepare(self) -> None:
        burns = _sheet_of(self).burns
        self.heading, self.initial = f"Clear {self.fixed['character']}'s burns", {"burns": burns}
        self.offer("burns", {burn: burn.capitalize() for burn in burns})


class RetireForm(FairyForm):
    move, button, drastic = characters.Retire, "Retire them", True
    intro = "They will enter no more scenes, and their player can make someone new."

    def prepare(self) -> None:
        self.heading = f"Retire {self.fixed['character']}"


class EnterForm(SceneForm):
    move, button = scenes.Enter, "Enter"
    character = Pick(label="Who", radio=True)
    text = PostField(label="Your post")

    def prepare(self) -> None:
        view, is_gm = self.table.view, self.table.viewer.is_gm
        scene = self.scene
        names = [each.name for each in view.free_to_enter if each.mine or is_gm]
        self.offer("character", {name: name for name in names})
        self.heading, self.initial = f"Enter {scene.name}", {"character": "".join(names[:1])}
        self.intro = "Entering costs no action."
        if scene.status != "open":
            self.why_not = (
                f"{scene.name} is closed to you." if scene.status == "left" else "It has ended."
            )
        elif not names:
            self.why_not = "You have nobody free to enter. A character is in one scene at a time."
        elif not is_gm and self._real.just_left(names[0]):
            self.why_not = scenes.too_soon(names[0])
        elif at_risk := self._at_risk(names):
            self.intro += f" There are enough tokens here to burn {' or '.join(at_risk)}."

    @property
    def _real(self) -> Scene:
        state = self.table.state
        return next(each for each in state.scenes if each.number == self.scene.number)

    def _at_risk(self, names: list[str]) -> list[str]:
        state, scene = self.table.state, self._real
        tokens = max(scene.web.total(sort) for sort in SORTS)
        newcomers = (each for each in state.characters if each.name in {*names} - {*scene.visited})
        return [each.name for each in newcomers if burn.risk(state.house_rules, each, tokens)]


class LeaveForm(SceneForm):
    move, button = scenes.LeaveScene, "Leave the scene"
    intro = "It costs no action. Their links, tokens and spells end."
    text = PostField(label="Your post")

    def prepare(self) -> None:
        self.heading = f"{self.fixed['character']} leaves the scene"
        self.intro += (
            " Their player reads no further, and only the GM can bring them back."
            if self.scene.private
            else " Only the GM can bring them back in this round."
        )
