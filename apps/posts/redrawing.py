"""Drawing a stored post again after the markup has changed, with the same dice and audiences."""

import re
from html import unescape

from apps.engine.events import Refusal
from apps.engine.formulas import tidy_formula
from apps.engine.passages import gap
from apps.engine.text import fold
from apps.markup.inlays import Shown
from apps.markup.render import render_post
from apps.posts.body import Body
from apps.posts.composing import texts_in, without_husks
from apps.posts.matching import STORED_ROLL

MENTION = re.compile(r"<mark>@([^<]*)</mark>")
PICTURE = re.compile(r'<img src="([^"]*/([\w-]+)/)" alt="[^"]*" width="(\d+)" height="(\d+)"')
CHANGED = "Its dice or pictures would not be the same."


class _AsBefore:
    """A setting that has only what one part of a post held already."""

    def __init__(self, html: str, body: Body) -> None:
        notations = {throw.key: throw.notation for throw in body.throws}
        self.rolls = [(key, notations.get(key, "")) for key in STORED_ROLL.findall(html)]
        self.names = set(map(unescape, MENTION.findall(html)))
        self.pictures = {
            t: Shown(at, "", (int(w), int(h))) for at, t, w, h in PICTURE.findall(html)
        }

    def knows(self, name: str) -> bool:
        return name in self.names

    def mention(self, name: str) -> None:
        pass

    def poll(self, terms: str, options: list[str]) -> None:
        pass

    def roll(self, dice: str | None, *, label: str, for_gms: bool) -> list[str]:
        if not (self.rolls and self.rolls[0][1] in fold(tidy_formula(f"{dice} {label}"))):
            raise Refusal(CHANGED)
        return [self.rolls.pop(0)[0]]

    def picture(self, token: str) -> Shown:
        if token not in self.pictures:
            raise Refusal(CHANGED)
        return self.pictures[token]


def _again(source: str, html: str, body: Body) -> str:
    setting = _AsBefore(html, body)
    drawn = render_post(source, setting).strip()
    if setting.rolls:
        raise Refusal(CHANGED)
    return drawn


def redrawn(source: str, old: Body) -> Body:
    """The old body itself, if the new markup would add, lose or move a roll."""
    body, held_back = old.model_copy(deep=True), old.frame == gap(0)
    try:
        in_the_open, private, frame = texts_in(source)
        if held_back or len(private) != len(old.passages):
            return old
        body.html = _again(in_the_open, old.html, old)
        for part, passage in zip(private, body.passages, strict=True):
            passage.html = _again(part.text, passage.html, old)
        if private:
            body.html, body.frame = without_husks(body.html), _again(frame, old.frame, old)
    except Refusal:
        return old
    return body if bool(body.html) == bool(old.html) else old
