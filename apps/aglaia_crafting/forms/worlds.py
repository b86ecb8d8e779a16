"""The form in which a GM writes a world, or copies one that they wrote before."""

import re
from collections.abc import Sequence
from functools import cached_property

from django import forms

from apps.aglaia_crafting.page_types import AglaiaForm
from apps.aglaia_crafting.rules import worlds
from apps.aglaia_crafting.rules.numbers import BANDS, HARDEST_WORLD
from apps.aglaia_crafting.rules.state import World
from apps.aglaia_crafting.rules.themes import THEMES
from apps.engine.events import Refusal
from apps.engine.ids import id_from
from apps.engine.moves import Move, parse
from apps.engine.text import LONGEST_REASON
from apps.kit import LineField, WholeNumberField, line_field, other_games_run


class WorldForm(AglaiaForm):
    move, tied_to_turn, done = worlds.EditWorld, False, "The world is charted."
    cycle = WholeNumberField(widget=forms.HiddenInput)
    name = LineField()
    description = LineField(
        max_length=LONGEST_REASON, required=False, widget=forms.Textarea({"rows": 3})
    )
    difficulty = WholeNumberField(
        max_value=HARDEST_WORLD, help_text="Taken off a search for something in particular."
    )
    theme = forms.ChoiceField(
        choices=[(theme, theme.title()) for theme in sorted(THEMES)],
        help_text="What you leave unnamed in a turn is named from the lists below, with commas "
        "between. One that is empty uses the theme's.",
    )

    def prepare(self) -> None:
        state, copy = self.table.state, self.fixed.pop("copy")
        coming = self.fixed["next_cycle"] or state.phase == "ended"
        self.heading = f"World {self.fixed['world']}{' of the next cycle' * coming}"
        world = (worlds.next_worlds(state) if coming else state.worlds)[self.fixed["world"] - 1]
        world = self.written[copy][1] if copy in self.written else world
        self.initial = world.model_dump() | {"cycle": state.cycle + coming}
        for (kind, band), label in worlds.MATERIALS.items():
            usual = getattr(THEMES[world.theme], kind)[band].replace("/", ", ")
            self.fields[f"{kind}_{band}"] = line_field(
                label,
                ", ".join(getattr(world, kind)[band]),
                widget=forms.TextInput({"placeholder": usual}),
                max_length=2 * LONGEST_REASON,
            )

    @cached_property
    def written(self) -> dict[str, tuple[str, World]]:
        """The worlds of this GM's games that the site did not simply propose, each with a label."""
        games = [(self.table.game, self.table.state), *other_games_run(self.table)]
        return {
            f"{game.pk}-{id_from(world.name)}": (f"{world.name} ({game.title})", world)
            for game, state in games
            for world in worlds.written_worlds(state)
        }

    def moves(self) -> Sequence[Move]:
        values, cycle = dict(self.cleaned_data), self.initial["cycle"]
        if (shown := values.pop("cycle")) != cycle:
            self.remember("cycle", str(cycle))
            raise Refusal(
                f"You opened this for cycle {shown}, and the voyage has moved on. Sending it again "
                f"replaces world {self.fixed['world']} of cycle {cycle}."
            )
        for kind in ("finds", "wares"):
            bands = (re.split("[,;]", values.pop(f"{kind}_{band}")) for band in range(BANDS))
            values[kind] = [[name for name in names if name.strip()] for names in bands]
        return [parse(self.move, values | self.fixed)]
