"""A post's body as HTML for one reader, and as a quotation."""

import re

from django.template.loader import render_to_string

from apps.engine import passages
from apps.engine.audiences import Viewer
from apps.engine.text import literal
from apps.games.fulltext import plain
from apps.markup import inlays
from apps.markup.render import fill_gap
from apps.posts.body import Body, Throw
from apps.posts.matching import STORED_ROLL
from apps.posts.models import Post
from apps.posts.seat_directory import SeatDirectory


def html_for(body: Body, viewer: Viewer, directory: SeatDirectory) -> str:
    html = body.html
    if any(each.audience.admits(viewer) for each in body.passages):
        html = body.frame
        for number, passage in enumerate(body.passages):
            readers = directory.describe(passage.audience, you=viewer.seat)
            html = fill_gap(html, number, passage.html, readers * passage.audience.admits(viewer))
    throws = {throw.key: throw for throw in body.throws}
    placed = set(STORED_ROLL.findall(html))
    html = STORED_ROLL.sub(lambda found: _throw(throws.get(found[1]), viewer, directory), html)
    for throw in body.throws:
        if throw.key not in placed and throw.audience.admits(viewer):
            roll = _throw(throw, viewer, directory)
            html += f'<p><span class="readers">Also rolled:</span> {roll}</p>'
    return html


def _throw(throw: Throw | None, viewer: Viewer, directory: SeatDirectory) -> str:
    seen = throw and (throw.total is None or throw.audience.admits(viewer))
    context = {"throw": throw if seen else None, "game": directory.game}
    return render_to_string("posts/throw.html", context).strip()


def may_quote(post: Post) -> bool:
    """Whether a post can be quoted, which needs all of the thread's readers to have seen it."""
    return bool(post.html) and not post.audience and not post.gone


def quotation(post: Post, *, by: str) -> str:
    def roll(found: re.Match[str]) -> str:
        secret = inlays.FOR_GMS.search(found[0])
        return "(a secret roll)" if secret else f"(rolled {literal(found['dice'])})"

    text = inlays.ROLL.sub(roll, inlays.with_commands_as_tags(passages.in_the_open(post.source)))
    text = inlays.PICTURE.sub("(a picture)", text)
    return f"[quote={re.sub(r'[][]', '', by)}]\n{text}\n[/quote]\n\n"


def text_with_results(body: Body, viewer: Viewer) -> str:
    """What this reader gets of it as plain text, with each result beside its words."""
    totals = {each.key: each.total for each in body.throws if each.audience.admits(viewer)}

    def result(found: re.Match[str]) -> str:
        return f"(rolled {totals[found[1]]})" if found[1] in totals else "(a secret roll)"

    parts = (plain(STORED_ROLL.sub(result, html)) for html in body.parts_for(viewer))
    return "\n".join(filter(None, parts))
