"""The posts that a ruleset's view points to with `wording.posted`."""

from collections import defaultdict
from typing import Any

from apps.engine.audiences import Viewer
from apps.engine.passages import in_the_open
from apps.engine.wording import POSTED, each_text, posted
from apps.games.models import Game
from apps.posts.models import Post
from apps.posts.reading import posts_for


def posts_pointed_to(view: Any, game: Game, viewer: Viewer) -> dict[str, list[Post]]:
    """By pointer, oldest first. `view` is plain data."""
    texts: list[str] = []
    each_text(view, texts.append)
    keys = [text.removeprefix(POSTED) for text in texts if text.startswith(POSTED)]
    found = defaultdict(list)
    posts = posts_for(game, viewer).filter(about__in=keys, entry__void=False, gone="")
    for post in posts.exclude(about="").defer(None).order_by("pk"):
        found[posted(post.about)].append(post)
    return found


def with_prose(view: Any, game: Game, viewer: Viewer) -> Any:
    """A view as plain data, with each pointer replaced by the open text of its posts."""
    found = posts_pointed_to(view, game, viewer)

    def filled(text: str) -> str:
        sources = (in_the_open(post.source) for post in found.get(text, ()))
        return "\n\n".join(filter(None, sources)) if text.startswith(POSTED) else text

    return each_text(view, filled)
