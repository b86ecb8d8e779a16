"""Posts, rolls, pages and the position as plain data, as one reader may have them."""

from datetime import datetime
from typing import Any

from django.utils.html import format_html
from pydantic import BaseModel

from apps.games.fulltext import plain
from apps.games.rolls import LoggedRoll
from apps.pages.page import GamePage
from apps.posts.models import Post, Thread
from apps.posts.prose import with_prose
from apps.threads.shown import prose_of
from apps.wiki.models import Page


class ThreadData(BaseModel):
    slug: str
    title: str
    in_character: bool
    private: bool


class PostData(BaseModel):
    id: int
    thread: str
    author: str
    voice: str
    at: datetime
    private: bool
    text: str
    html: str


class RollData(BaseModel):
    log: str
    number: int
    at: datetime
    void: bool
    label: str
    sides: int
    faces: tuple[int, ...]


class PageData(BaseModel):
    title: str
    source: str
    hidden: bool


def thread_data(thread: Thread) -> ThreadData:
    private = bool(thread.audience)
    return ThreadData(
        slug=thread.slug, title=thread.title, in_character=thread.in_character, private=private
    )


def post_data(post: Post, thread: Thread, table: GamePage) -> PostData:
    """Its `html` is empty if there is nothing left of it for this reader."""
    event, prose = post.event, prose_of(post, table)
    cards = (
        (line for card in event.cards for line in (f"{card.title} {card.verdict}", *card.lines))
        if event
        else ()
    )
    told = [table.worded(line) for line in (event.text if event else "", *cards) if line.strip()]
    return PostData(
        id=post.pk,
        thread=thread.slug,
        author=table.name_of(post.seat) if post.seat or not post.place else post.voice,
        voice=post.voice,
        at=post.at,
        private=post.audience not in ("", thread.audience) or post.gone == Post.Gone.HIDDEN,
        text="\n".join(filter(None, [plain(prose), *told])),
        html=prose + "".join(format_html("<p><i>{}</i></p>", line) for line in told),
    )


def roll_data(roll: LoggedRoll) -> RollData:
    return RollData.model_validate(roll, from_attributes=True)


def page_data(page: Page, table: GamePage) -> PageData:
    return PageData(title=page.title, source=table.wiki.text_of(page), hidden=page.secret)


def state_data(table: GamePage, view: BaseModel) -> Any:
    return with_prose(view.model_dump(mode="json"), table.game, table.viewer)


def sheets_data(table: GamePage) -> dict[str, dict[str, Any]]:
    return {s.key: {"title": s.title, **s.values} for s in table.sheets if not s.new}
