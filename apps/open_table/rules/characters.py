"""Making characters, changing them, and hiding and revealing the GMs' own."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import Field

from apps.engine.audiences import VISITOR, SeatId
from apps.engine.context import Context
from apps.engine.events import Event, KeepLooks, Notify, Refusal
from apps.engine.ids import Named, find, id_from, label
from apps.engine.moves import Move
from apps.engine.text import Key, Name, Prose, fold
from apps.engine.wording import named
from apps.open_table.rules.anchors import PARTY, Rule
from apps.open_table.rules.state import Character, State

LONGEST_ABOUT = 10_000
MOST_FOR_A_PLAYER, MOST_FOR_THE_GMS = 12, 500
About = Annotated[Prose, Field(max_length=LONGEST_ABOUT)]


def character_named(state: State, context: Context, given: str) -> Character:
    if (found := find(state.known_to(context.viewer), given)) is None:
        raise Refusal(f"No character is called {label(given)}.", Rule.CHARACTERS)
    return found


def own_character(state: State, context: Context, given: str) -> Character:
    character = character_named(state, context, given)
    if not (context.by_gm or character.player == context.actor):
        raise Refusal(f"You do not play {character.name}.", Rule.CHARACTERS)
    return character


def check(state: State, character: Character, context: Context, *, was: Character | None) -> None:
    """That a character, new or changed, fits among the rest."""
    name, player = character.name, character.player
    if was is None or (was.name, was.hidden) != (name, character.hidden):
        rivals = state.known_to(context.viewer if character.hidden else VISITOR)
        if fold(name) in ("world", *(fold(c.name) for c in rivals if c is not character)):
            raise Refusal(f"The name {name} is taken. Pick another.", Rule.CHARACTERS)
    if player and not (was and was.player == player) and player not in context.roster.seats:
        raise Refusal("Choose a player who is at this table.", Rule.CHARACTERS)
    if player and character.hidden:
        raise Refusal("Only the GMs' own characters can be hidden.", Rule.CHARACTERS)
    most = MOST_FOR_A_PLAYER if player else MOST_FOR_THE_GMS
    if sum(c.player == player and not c.retired for c in state.characters) > most:
        raise Refusal(f"That seat has {most} characters. Retire one first.", Rule.CHARACTERS)


def admit(state: State, character: Character, context: Context) -> None:
    # A count would tell players how many characters are hidden.
    taken = {each.id for each in state.characters}
    character.id = id_from((character.name, character.player, character.hidden), unlike=taken)
    state.characters.append(character)
    check(state, character, context, was=None)
    state.board().settle()


def looks_kept(was: Character, now: Character) -> list[KeepLooks]:
    same = (was.name, was.player) == (now.name, now.player)
    return [] if same else [KeepLooks(was.name, was.speakers, now.name, now.speakers)]


class AboutCharacters(Move):
    def refers_to(self, state: State, context: Context) -> dict[str, Sequence[Named]]:
        fields = {"character", "characters", "target"} & type(self).model_fields.keys()
        return dict.fromkeys(sorted(fields), state.known_to(context.viewer))


class CreateCharacter(Move):
    """A GM's is the GMs' own, unless they name its `player`."""

    name: Name
    about: About = ""
    player: SeatId = ""
    hidden: bool = False

    def play(self, state: State, context: Context) -> Iterator[Event]:
        player = self.player if context.by_gm else context.actor or ""
        new = Character(id="", name=self.name, player=player, about=self.about, hidden=self.hidden)
        admit(state, new, context)
        text = f"{new.name} enters the story" + (f", played by {named(player)}." if player else ".")
        yield Event(kind="character", text=text, audience=new.audience, quiet=new.hidden)


class Revise(AboutCharacters):
    """What is not given stays as it is. Only a GM changes `player` or `hidden`."""

    character: Key
    name: Name | None = None
    about: About | None = None
    player: SeatId | None = None
    hidden: bool | None = None
    retired: bool | None = None

    def play(self, state: State, context: Context) -> Iterator[Event]:
        now = own_character(state, context, self.character)
        was = now.model_copy()
        for name, value in self.model_dump(exclude={"character"}, exclude_none=True).items():
            setattr(now, name, value)
        if not context.by_gm and (was.player, was.hidden) != (now.player, now.hidden):
            raise Refusal("Only a GM hides a character, or hands one on.", Rule.CHARACTERS)
        if now == was:
            raise Refusal(f"That is how {now.name} stands already.", Rule.CHARACTERS)
        check(state, now, context, was=was)
        news = " ".join(_news(was, now))
        told = Notify(was.speakers | now.speakers, news or f"{now.name}'s page is changed.", PARTY)
        yield Event(
            kind="character",
            text=told.text,
            audience=was.audience | now.audience,
            quiet=not news or (was.hidden and now.hidden),
            effects=(told, *looks_kept(was, now)),
        )


def _news(was: Character, now: Character) -> Iterator[str]:
    if was.hidden != now.hidden:  # and whatever else changed did so unseen
        yield f"{was.name} passes out of sight." if now.hidden else f"{now.name} is revealed."
        return
    if was.name != now.name:
        yield f"{was.name} is now called {now.name}."
    if was.player != now.player:
        yield f"{now.name} is now played by {named(now.player) if now.player else 'the GM'}."
    if was.retired != now.retired:
        yield f"{now.name} {'leaves' if now.retired else 'returns to'} the story."
