"""What the host says of a game: its title and pitch, who may read it and who may join."""

from typing import Annotated

from pydantic import Field

from apps.engine.moves import Arguments
from apps.engine.text import Line, Prose
from apps.games.models import Game

LONGEST_TITLE = 80
LONGEST_PITCH = 2000
MOST_SEATS = 30


class Listing(Arguments):
    title: Annotated[Line, Field(min_length=1, max_length=LONGEST_TITLE)]
    pitch: Annotated[Prose, Field(max_length=LONGEST_PITCH)] = ""
    is_public: bool = False
    admission: Game.Admission = Game.Admission.INVITATION
    seat_limit: Annotated[int, Field(ge=1, le=MOST_SEATS)] = 6
