"""Rules that do nothing, for a game whose own are failing, so that its table still works."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

from apps.engine.audiences import Audience, Viewer
from apps.engine.context import Context
from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.engine.protocol import AnyRuleset, Outcome, Ruleset, Stage

OUT_OF_ORDER = (
    "This game's rules are failing, so that must wait. Its GMs and the site's staff have been "
    "told. Talk goes on, and a GM can pause or rewind."
)


class Unread(BaseModel):
    """A stored state, kept whole and never looked into."""

    model_config = ConfigDict(extra="allow")


class StandIn(Ruleset[Unread]):
    """Whatever could give away a secret, for want of the real rules, is refused."""

    state_type = Unread
    moves: Mapping[str, type[Move]] = {}

    def __init__(self, real: AnyRuleset) -> None:
        self.real, self.state_version, self.gm_title = real, real.state_version, real.gm_title

    def upgrade(self, stored: dict[str, Any], *, version: int) -> dict[str, Any]:
        return self.real.upgrade(stored, version=version)

    def view(self, state: Unread, viewer: Viewer) -> BaseModel:
        return Unread()

    def stage(self, state: Unread) -> Stage:
        return Stage("Out of order", "This game's rules are failing. Its GMs have been told.", "")

    def apply(self, state: Unread, move: Move, context: Context) -> Outcome[Unread]:
        raise Refusal(OUT_OF_ORDER)

    def listeners(self, state: Unread, speaker: Viewer, thread: str) -> Audience:
        raise Refusal(OUT_OF_ORDER)

    def sealed_rolls(self, state: Unread) -> frozenset[int]:
        raise Refusal(OUT_OF_ORDER)
