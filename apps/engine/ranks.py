"""Who may make a move or open a page. Each names a rank, and this is the one check of it."""

from typing import Any, Literal

from apps.engine.context import Context
from apps.engine.events import Refusal

# A "user" is signed in and need have no seat. A "corrector" is whoever the rules let correct.
Rank = Literal["anyone", "user", "seat", "corrector", "gm", "host", "staff"]
SEATED: tuple[Rank, ...] = ("seat", "corrector", "gm", "host")


def why_outranked(needs: Rank, state: Any, context: Context) -> Refusal | None:
    rules = context.rules
    if needs in SEATED and context.actor not in context.roster.seats:
        return Refusal("You have no seat in this game.")
    match needs:
        case "user" if context.account == "none":
            return Refusal("Sign in first.")
        case "corrector" if not (context.moving_in and context.by_gm):
            allowed = rules.may_correct(state, context.viewer)
            return None if allowed else Refusal("Your seat may not correct or rewind this game.")
        case "gm" if not context.by_gm:
            return Refusal(f"Only a {rules.gm_title} can do that.", rules.gm_rule)
        case "host" if not context.by_host:
            return Refusal("Only the host of this game can do that.")
        case "staff" if context.account != "staff":
            return Refusal("Only the site's staff can do that.")
    return None
