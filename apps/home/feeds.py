"""A public game's story as an Atom feed (RFC 4287). It is the same for everyone."""

import re

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils import timezone
from django.utils.feedgenerator import Atom1Feed
from django.utils.text import Truncator

from apps.accounts.addresses import absolute
from apps.games.models import Game
from apps.home.as_data import post_data
from apps.markup.extracts import spoilers_left_out, without_spoilers
from apps.pages.page import GamePage
from apps.posts.models import STORY, Version
from apps.posts.reading import ORDER, posts_in

ENTRIES, LONGEST_TITLE = 50, 80
NOT_XML = re.compile(r"[\ufffe\uffff]")
OWN_ADDRESS = re.compile(r'(<(?:a|img)\b[^<>]*? (?:href|src)=")/')


def story(request: HttpRequest, game_id: int) -> HttpResponse:
    game = get_object_or_404(Game, pk=game_id, is_public=True)
    table, thread = GamePage(game, None).or_a_stand_in(), game.threads.get(slug=STORY)
    feed = Atom1Feed(
        game.title,
        absolute(table.address),
        "",
        language="en",
        author_name="Turnhall",
        feed_url=absolute(reverse("story_feed", args=[game.pk])),
    )
    standing = posts_in(thread, table.viewer).exclude(entry__void=True)
    # An edit that changed only a private passage must not show.
    edits = Version.objects.filter(post=OuterRef("pk")).exclude(html=OuterRef("html"))
    dated = standing.annotate(edited_at=Subquery(edits.order_by("-pk").values("until")[:1]))
    for post in dated.order_by(*ORDER).reverse()[:ENTRIES]:
        with timezone.override(game.timezone):
            data = post_data(post, thread, table)
        headline = post.event and post.event.headline and table.worded(post.event.text)
        html = OWN_ADDRESS.sub(lambda found: found[1] + absolute("/"), spoilers_left_out(data.html))
        if html:
            feed.add_item(
                Truncator(headline or without_spoilers(html)).chars(LONGEST_TITLE),
                link := absolute(table.url("post", post.pk)),
                html,
                author_name=data.voice or data.author,
                pubdate=post.at,
                updateddate=post.edited_at or post.at,
                unique_id=link,
            )
    if not feed.items:  # or it would be dated now, and look new each time
        feed.latest_post_date = lambda: game.created_at  # type: ignore[method-assign]
    return HttpResponse(NOT_XML.sub("", feed.writeString("utf-8")), feed.content_type)
