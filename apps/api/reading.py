"""What a token can read. Each function's docstring and type describe it in the reference."""

from datetime import datetime
from typing import Any, get_args

from pydantic import BaseModel, Field

from apps.accounts.addresses import absolute
from apps.api.calls import Call, Failure
from apps.engine.dice import Log
from apps.engine.text import listed
from apps.games.rolls import read_rolls, rolls_for
from apps.home import as_data
from apps.home.agenda import debts, my_tables
from apps.home.as_data import PageData, PostData, RollData, ThreadData
from apps.pages.page import GamePage
from apps.posts.reading import posts_in

POSTS, ROLLS = 50, 500  # in one answer
LAST = Field(description="Give this as `after` for what follows. It stays put when nothing does.")


class DutyData(BaseModel):
    text: str
    optional: bool
    due_at: datetime | None
    address: str = Field(description="Of the page on which a person would meet it.")


class Standing(BaseModel):
    id: int
    title: str
    ruleset: str
    seat: str | None
    stage: str
    doing: str
    turn: str = Field(description="Send it as the header `Turn`, to move only if it still holds.")
    paused: bool
    finished: bool
    duties: list[DutyData]


class Games(BaseModel):
    games: list[Standing]


class Position(Standing):
    seats: dict[str, str] = Field(description="Each seat's name, by its key.")
    deadlines: dict[str, datetime]
    view: dict[str, Any] = Field(description="The ruleset's own view, as in the JSON download.")


class Sheets(BaseModel):
    sheets: dict[str, dict[str, Any]]


class Threads(BaseModel):
    threads: list[ThreadData]


class Posts(BaseModel):
    posts: list[PostData]
    last: int = LAST


class Rolls(BaseModel):
    rolls: list[RollData]
    last: int = LAST


class Title(BaseModel):
    id: int
    title: str


class Wiki(BaseModel):
    pages: list[Title]


def standing(table: GamePage) -> Standing:
    duties = [
        DutyData(
            text=table.worded(each.duty.text),
            optional=each.duty.optional,
            due_at=each.deadline.at if each.deadline else None,
            address=absolute(table.url(each.duty.page, *each.duty.parts)),
        )
        for each in debts([table])
    ]
    return Standing(
        id=table.game.pk,
        title=table.game.title,
        ruleset=table.game.ruleset,
        seat=table.viewer.seat,
        stage=table.stage.label,
        doing=table.worded(table.stage.doing),
        turn=table.turn_mark,
        paused=bool(table.game.clock.paused_at),
        finished=bool(table.game.finished_at),
        duties=duties,
    )


def games(call: Call) -> Games:
    """Your games and practice tables, with what you owe in each."""
    reached = (t for t in my_tables(call.token.user) if call.token.game_id in (None, t.game.pk))
    return Games(games=list(map(standing, reached)))


def game(call: Call) -> Position:
    """One game, as your seat sees it."""
    table = call.table
    return Position(
        **dict(standing(table)),
        seats={seat.key: seat.name for seat in table.seats},
        deadlines={each.name: each.at for each in table.agenda.deadlines},
        view=as_data.state_data(table, table.view),
    )


def sheets(call: Call) -> Sheets:
    """The sheets that you can read, by the keys that `amend` takes."""
    return Sheets(sheets=as_data.sheets_data(call.table))


def threads(call: Call) -> Threads:
    """The threads that you can read."""
    return Threads(threads=list(map(as_data.thread_data, call.table.reading.threads)))


def posts(call: Call, slug: str) -> Posts:
    """A thread's posts, 50 at a time, in the order in which they reached the site."""
    table, last, found = call.table, call.after, list[PostData]()
    if (thread := next((t for t in table.reading.threads if t.slug == slug), None)) is None:
        raise Failure(404, "There is no such thread.")
    every = posts_in(thread, table.viewer).exclude(entry__void=True).order_by("pk")
    while not found and (batch := list(every.filter(pk__gt=last)[:POSTS])):
        found = [data for post in batch if (data := as_data.post_data(post, thread, table)).html]
        last = batch[-1].pk
    return Posts(posts=found, last=last)


def rolls(call: Call, log: str) -> Rolls:
    """One log of rolls, 500 at a time: `rules`, `posts` or `private`."""
    table, sealed = call.table, call.table.rules.sealed_rolls(call.table.state)
    if log not in get_args(Log):
        raise Failure(404, f"The logs are {listed(list(get_args(Log)))}.")
    known = rolls_for(table.game, table.viewer, sealed=sealed).filter(log=log, pk__gt=call.after)
    found = list(read_rolls(known.order_by("pk"), table.viewer, count=ROLLS))
    last = found[-1].id if found else call.after
    return Rolls(rolls=list(map(as_data.roll_data, found)), last=last)


def wiki(call: Call) -> Wiki:
    """The titles of the game's wiki pages."""
    titles = call.table.wiki.pages().order_by("title").values("id", "title")
    return Wiki(pages=[Title.model_validate(each) for each in titles])


def page(call: Call, page_id: int) -> PageData:
    """One wiki page's text, with the passages that you can read."""
    if (found := call.table.wiki.pages().filter(pk=page_id).first()) is None:
        raise Failure(404, "There is no such page.")
    return as_data.page_data(found, call.table)
