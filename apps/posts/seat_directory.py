"""The people at a table, by the names that a writer would call them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Self

from apps.engine.audiences import GMS, NOBODY, Audience, SeatId, Viewer, only
from apps.engine.events import Refusal
from apps.engine.protocol import AnyRuleset, Score
from apps.engine.text import fold, listed
from apps.games.models import Game, Seat

WORDS_FOR_GMS = ("gm", "gms", "thegm", "thegms", "dm", "storyteller")


def _bare(name: str) -> str:
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", fold(name)))


@dataclass(frozen=True)
class SeatDirectory:
    game: Game
    seats: Sequence[Seat]
    characters: Mapping[SeatId, str]
    voices: Callable[[Viewer], Sequence[str]] = lambda speaker: ()
    scores: Callable[[Viewer, str], Mapping[str, Score]] = lambda speaker, voice: {}

    @classmethod
    def of(cls, game: Game, seats: Sequence[Seat], rules: AnyRuleset, state: Any) -> Self:
        voices, scores = partial(rules.voices, state), partial(rules.scores, state)
        return cls(game, seats, rules.characters(state), voices, scores)

    def voices_of(self, seat: Seat) -> list[str]:
        """The characters that a seat speaks as, with its usual one first."""
        names = (self.characters.get(seat.key), *self.voices(seat.viewer))
        return list(dict.fromkeys(filter(None, names)))

    @cached_property
    def present(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.present]

    @cached_property
    def _names(self) -> dict[str, set[Audience]]:
        """Whom each name means: whole names, and each word of one that is nobody's whole name."""
        whole = defaultdict(set, {word: {GMS} for word in WORDS_FOR_GMS})
        short = defaultdict(set)
        for seat in self.present:
            # As a player, since the voices that only a GM has may be secret.
            played = [self.characters.get(seat.key, ""), *self.voices(Viewer(seat.key))]
            for name in filter(None, (seat.name, *played)):
                if not (seat.is_gm and _bare(name) in WORDS_FOR_GMS):
                    whole[_bare(name)].add(only(seat.key))
            for word in " ".join(played).split():
                if word.istitle() and word != "The":
                    short[_bare(word)].add(only(seat.key))
        return {**short, **whole}

    def seat_at(self, key: SeatId) -> Seat | None:
        return next((seat for seat in self.seats if seat.key == key), None)

    def name_of(self, key: SeatId) -> str:
        seat = self.seat_at(key)
        return seat.name if seat else "The site"

    def role_of(self, key: SeatId) -> str:
        """A GM's role in words, or "" for a player."""
        seat = self.seat_at(key)
        if seat is None or not seat.is_gm:
            return ""
        return seat.get_role_display() + (", also playing" if key in self.characters else "")

    def knows(self, name: str) -> bool:
        return _bare(name) in self._names

    def among(self, audience: Audience) -> list[Seat]:
        return [seat for seat in self.present if audience.admits(seat.viewer)]

    def answering_to(self, name: str) -> list[Seat]:
        return [seat for each in self._names[_bare(name)] for seat in self.among(each)]

    def readers(self, typed: str, *, within: Audience) -> Audience:
        """The audience that a private passage's tag names.

        All of them must be `within` the post's.
        """
        readers = NOBODY
        names = [typed] if self.knows(typed) else re.split(r"[,;&]| and ", typed)
        for name in filter(None, (each.strip(" \"'“”@") for each in names)):
            readers |= self._reader(name, within)
        return readers if readers != NOBODY else self._reader("GM", within)

    def _reader(self, name: str, within: Audience) -> Audience:
        if not self.knows(name):
            known = ", ".join(self.called(seat) for seat in self.among(within))
            raise Refusal(f"Nobody here is called “{name}”. A private passage can go to: {known}.")
        reader, *others = self._names[_bare(name)]
        if others:
            both = listed(sorted(self.called(seat) for seat in self.answering_to(name)))
            raise Refusal(f"“{name}” could mean {both}. Use a name that only one of them has.")
        able = [seat.key for seat in self.among(reader) if within.admits(seat.viewer)]
        if not able:
            raise Refusal(f"{name} cannot read this thread, so a passage here cannot reach them.")
        return reader if within.everyone or within.gms else only(*able)

    def called(self, seat: Seat) -> str:
        character = self.characters.get(seat.key)
        return f"{seat.name} ({character})" if character else seat.name

    def others(self, audience: Audience, you: SeatId | None) -> dict[str, str]:
        """Those whom one can mention or write to privately: each name, with its character's."""
        return {seat.name: self.called(seat) for seat in self.among(audience) if seat.key != you}

    def describe(self, audience: Audience, *, you: SeatId | None) -> str:
        if audience.everyone:
            if self.game.is_public:
                return "anyone, as the game is public"
            return "everyone in the game" + ", and any spectators" * self.game.is_followed
        seats = [s for s in self.seats if s.key in audience.seats and s.key != you]
        names = [*(["the GMs"] if audience.gms else []), *(seat.name for seat in seats)]
        return listed([*names, "you"] if you in audience.seats else names)
