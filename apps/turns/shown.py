"""A post as plain values for its template, worked out for one reader."""

from typing import Any

from apps.engine.text import fold
from apps.games.access import audience_of
from apps.posts import showing
from apps.posts.body import Body
from apps.posts.models import Post
from apps.turns.moves.posts import is_by
from apps.turns.table import Table


def prose_of(post: Post, table: Table) -> str:
    """A hidden post shows only its dice, but to its writer and the GMs."""
    if post.inlays is None:
        html = post.html if may_open(post, table) else ""
    else:
        body = (
            post.body
            if may_open(post, table)
            else Body(throws=[each.model_copy(update={"label": ""}) for each in post.body.throws])
        )
        html = showing.html_for(body, table.viewer, table.company)
    return table.shelf.linked(html) if html else ""


def may_open(post: Post, table: Table) -> bool:
    return post.gone != Post.Gone.HIDDEN or table.viewer.is_gm or is_by(post, table.seat)


def shown(post: Post, table: Table) -> dict[str, Any]:
    seat, prose, own = table.seat_at(post.seat), prose_of(post, table), is_by(post, table.seat)
    name, live = table.name_of(post.seat), table.game.is_live
    portrait = seat.portraits.get(fold(post.voice)) if seat and seat.portraits else None
    link, written = f"{table.address}posts/{post.pk}/", bool(post.html or prose) and not post.gone
    actions = []
    if written and own:
        actions += [("Edit", f"{link}edit/"), ("Delete", f"{link}delete/")]
    if written and live and table.user and not own:
        actions.append(("Report", f"{link}report/"))
    if written and table.viewer.is_gm and not own:
        actions.append(("Hide", f"{link}hide/"))
    if post.gone == Post.Gone.HIDDEN and table.viewer.is_gm:
        actions.append(("Show again", f"{link}unhide/"))
    return {
        "id": post.pk,
        "link": link,
        "at": post.at,
        "event": post.event,
        "void": post.void,
        "prose": prose,
        "signed": bool(prose or post.gone),
        "name": post.voice or name,
        "player": name if post.voice else "",
        "role": table.role_of(post.seat),
        "portrait": f"{table.address}pictures/{portrait['token']}/" if portrait else "",
        "in_character": post.in_character,
        "edited": not post.gone and audience_of(post.edited_for).admits(table.viewer),
        "gone": post.gone,
        "why_hidden": post.why_hidden,
        "quotable": table.seat is not None and showing.may_quote(post),
        "markable": live and table.seat is not None and not own,
        "actions": actions,
    }
