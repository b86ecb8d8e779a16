"""A post as plain values for its template, worked out for one reader."""

from typing import Any

from django.utils.safestring import SafeString

from apps.engine.text import fold
from apps.games.access import audience_of
from apps.markup.extracts import with_speech_marked
from apps.markup.inlays import POLL_MARK
from apps.pages.page import GamePage
from apps.posts import showing
from apps.posts.body import Body
from apps.posts.bookmarks import Unread
from apps.posts.models import NEVER_EDITED, Post
from apps.posts.reading import Page
from apps.posts.writing import is_by, why_not_change
from apps.threads.polls import with_its_poll

SHORTEST_RUN = 3


def prose_of(post: Post, table: GamePage, csrf_token: str = "") -> str:
    """A post's text as HTML. Of a hidden post, all but its writer and the GMs get only the dice."""
    if post.inlays is None:
        html = post.html if may_open(post, table) else ""
    else:
        body = (
            post.body
            if may_open(post, table)
            else Body(throws=[each.model_copy(update={"label": ""}) for each in post.body.throws])
        )
        html = showing.html_for(body, table.viewer, table.directory)
    seat = table.directory.seat_at(post.seat)
    if seat and post.in_character and fold(post.voice) in seat.colours:
        html = with_speech_marked(html)
    html = with_its_poll(html, post, table, csrf_token) if POLL_MARK in html else html
    return table.wiki.linked(html) if html else ""


def may_open(post: Post, table: GamePage) -> bool:
    return post.gone != Post.Gone.HIDDEN or table.viewer.is_gm or is_by(post, table.seat)


def _menu(post: Post, table: GamePage, link: str, *, written: bool) -> SafeString:
    """A post's menu, built in Python: as 25 templates, it cost more than the rest of the posts."""
    own, live, is_gm = is_by(post, table.seat), table.game.is_live, table.viewer.is_gm
    items = []
    if table.seat and showing.may_quote(post):
        items.append(f'<a href="?quote={post.pk}#reply" data-quote="{link}quote/">Quote</a>')
    if table.seat and live and not (own or post.place):
        items.append(f'<button form="marking" formaction="{link}unread/">Mark unread</button>')
    may_change = written and own and not why_not_change(post)
    offered = {
        ("Edit", "edit"): may_change,
        ("Delete", "delete"): may_change,
        ("Report", "report"): written and live and table.user and not own,
        ("Hide", "hide"): written and is_gm and not own,
        ("Show again", "unhide"): is_gm and post.gone == Post.Gone.HIDDEN,
    }
    items += [f'<a href="{link}{page}/">{label}</a>' for (label, page), so in offered.items() if so]
    return SafeString("".join(items))  # of ids and fixed words alone


def shown(
    post: Post, table: GamePage, page: Page | None, unread: Unread | None, csrf_token: str
) -> dict[str, Any]:
    seat, event = table.directory.seat_at(post.seat), post.stored_event
    prose = prose_of(post, table, csrf_token)
    name, link = table.name_of(post.seat), f"{table.address}posts/{post.pk}/"
    portrait = seat.portraits.get(fold(post.voice)) if seat and seat.portraits else None
    if not portrait and post.voice and seat and seat.is_gm:  # a co-GM may have given it
        looks = (each.portraits.get(fold(post.voice)) for each in table.seats if each.is_gm)
        portrait = next(filter(None, looks), None)
    signed, edited = bool(prose or post.gone), post.edited_for != NEVER_EDITED and not post.gone
    return {
        "id": SafeString(post.pk),
        "link": SafeString(link),
        "latest": page is not None and post.pk == page.latest_id,
        "first_unread": unread is not None and post.pk == unread.first,
        "kind": "chapter" if event.get("headline") else "signed" if signed else "brief",
        "at": post.at,
        "event": event,
        "void": post.void,
        "prose": prose,
        "signed": signed,
        "opens_run": 0,
        "closes_run": False,
        "name": post.voice or name,
        "initial": (post.voice or name)[0],
        "player": name if post.voice and seat and name != post.voice else "",
        "imported": post.place < 0,
        "role": table.directory.role_of(post.seat),
        "portrait": f"{table.address}pictures/{portrait['token']}/" if portrait else "",
        "ink": seat and post.in_character and seat.colours.get(fold(post.voice), {}).get("ink"),
        "aside": not post.in_character,
        "edited": edited and audience_of(post.edited_for).admits(table.viewer),
        "gone": post.gone,
        "why_hidden": post.why_hidden,
        "menu": signed
        and _menu(post, table, link, written=bool(post.html or prose) and not post.gone),
    }


def fold_runs(posts: list[dict[str, Any]]) -> None:
    """Mark the ends of each long run of routine notices. The latest move's are left in sight."""
    run: list[dict[str, Any]] = []
    for post in posts:
        routine = post["kind"] == "brief" and not (post["void"] or post["latest"])
        routine = routine and not post["event"].get("cards")
        if not routine or post["first_unread"]:
            _fold(run)
            run = []
        if post["latest"]:
            return
        run += [post] * routine
    _fold(run)


def _fold(run: list[dict[str, Any]]) -> None:
    if len(run) >= SHORTEST_RUN:
        run[0]["opens_run"], run[-1]["closes_run"] = len(run), True
