"""Making, changing and retiring characters."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from apps.engine.audiences import EVERYONE
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.ids import id_from
from apps.engine.moves import Move
from apps.engine.text import Line, Name, Prose, Reason, listed
from apps.engine.wording import named, posted
from apps.fairy_flows.rules.anchors import Rule
from apps.fairy_flows.rules.moves import (
    AboutCharacters,
    character_named,
    check_name,
    own_character,
    players_of,
    spoken_by,
)
from apps.fairy_flows.rules.numbers import KINDS, TOP_PRAXIS, USUAL_PRAXIS, Kind
from apps.fairy_flows.rules.state import THE_GM, Character, State

LONGEST_DESCRIPTION = 2_000
Praxis = Annotated[int, Field(strict=True, ge=0, le=TOP_PRAXIS)]
About = Annotated[Prose, Field(max_length=LONGEST_DESCRIPTION)]


def _sheet(character: Character) -> str:
    return f"{KINDS[character.kind].title.lower()}, Praxis {character.praxis}"


def check_free(state: State, name: str, but: Character | None = None) -> None:
    check_name(name)
    if (other := state.character(name)) and other is not but:
        raise Refusal(f"There is already a character called {other.name}.", Rule.CHARACTERS)


def _describe(character: Character, text: str, context: Context) -> str:
    """Point the sheet to the post that is about to hold this text, and return its key."""
    key = f"character-{id_from((character.number, context.now, text))}" if text else ""
    character.about = key and posted(key)
    return key


class CreateCharacter(Move):
    name: Name
    kind: Kind
    praxis: Praxis = USUAL_PRAXIS
    about: About = ""

    def play(self, state: State, context: Context) -> Iterator[Event]:
        assert context.actor
        if not context.by_gm and (own := state.character_of(context.actor)):
            raise Refusal(f"You play {own.name}. Retire them to make another.", Rule.CHARACTERS)
        check_free(state, self.name)
        owner = THE_GM if context.by_gm else context.actor
        character = Character(number=state.next_number(), owner=owner, **dict(self))
        about = _describe(character, self.about, context)
        state.characters.append(character)
        text = f"{named(context.actor)} brings {self.name} to the game ({_sheet(character)})."
        yield Event(
            kind="create_character",
            text=text,
            prose=self.about,
            about=about,
            in_character=True,
            voice=self.name,
        )


class Revise(AboutCharacters):
    """The sheet is its player's to change until the character first enters a scene."""

    character: Line
    name: Name | None = None
    kind: Kind | None = None
    praxis: Praxis | None = None
    about: About | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character = own_character(state, context, self.character, or_gm=True)
        was = character.name
        figures = self.model_dump(exclude={"character", "about"}, exclude_none=True)
        changes = {name: new for name, new in figures.items() if new != getattr(character, name)}
        if changes and state.has_appeared(was):
            raise Refusal(
                f"{was} has been in a scene, so only their description can change. A GM can "
                "correct their kind or Praxis.",
                Rule.CHARACTERS,
            )
        check_free(state, self.name or was, but=character)
        for field, value in changes.items():
            setattr(character, field, value)
        rewritten = self.about not in (None, character.about)
        about = _describe(character, self.about or "", context) if rewritten else ""
        text = f"{was} is now {character.name} ({_sheet(character)})."
        yield Event(
            kind="revise",
            text=text if changes else f"{was} is described anew.",
            quiet=not (changes or about),
            about=about,
            **spoken_by(character, context, self.about or "" if about else ""),
        )


class Correct(AboutCharacters):
    needs = "gm"
    character: Line
    kind: Kind | None = None
    praxis: Praxis | None = None
    reason: Reason

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character = character_named(state, self.character)
        was = _sheet(character)
        character.kind = self.kind or character.kind
        character.praxis = character.praxis if self.praxis is None else self.praxis
        if was == _sheet(character):
            raise Refusal("That would change nothing.", Rule.GM)
        text = f"The GM corrects {character.name} from {was} to {_sheet(character)}: {self.reason}"
        told = Notify(players_of([character]), text)
        yield Event(kind="correct", text=text, rule=Rule.GM, effects=(told,))


class ClearBurns(AboutCharacters):
    needs = "gm"
    character: Line
    burns: list[Name] | None = None  # by default, all

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character = character_named(state, self.character)
        cleared = [burn for burn in character.burns if self.burns is None or burn.how in self.burns]
        if not cleared:
            raise Refusal(f"{character.name} has no such burn.", Rule.BURN)
        character.burns = [burn for burn in character.burns if burn not in cleared]
        for number in sorted({burn.scene for burn in cleared}):
            scene, hows = state.scene(number), [e.how for e in cleared if e.scene == number]
            text = f"{character.name} is no longer {listed(hows)}."
            yield Event(
                kind="clear_burns", text=text, audience=scene.audience if scene else EVERYONE
            )


class Retire(AboutCharacters):
    character: Line

    def play(self, state: State, context: Context) -> Iterator[Event]:
        character = own_character(state, context, self.character, or_gm=True)
        if character.retired or state.scene_of(character):
            why = "has retired already" if character.retired else "must leave their scene first"
            raise Refusal(f"{character.name} {why}.", Rule.CHARACTERS)
        character.retired = True
        yield Event(kind="retire", text=f"{character.name} leaves the story.")
