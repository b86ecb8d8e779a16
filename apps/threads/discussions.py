"""The thread of talk about one of a ruleset's topics. Its first post starts it."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path

from apps.accounts.requests import posted
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.protocol import Discussion
from apps.engine.text import Line
from apps.pages.access import game_view
from apps.pages.composer import PostField
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.pages.reading import DISCUSSION
from apps.pages.submitting import submit
from apps.posts.models import TALK
from apps.threads.posting import Speak, Speech
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove


class Discuss(TableMove):
    needs = "seat"
    outlasts_the_game = True
    topic: Line
    text: Speech

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        topic = next((t for t in opened.rules.topics(opened.state) if t.key == self.topic), None)
        if topic is None:
            raise Refusal("That is no longer there to be discussed.")
        watchers = sorted({opened.acting_seat(context).key, *topic.seats})
        thread, _ = opened.game.threads.get_or_create(
            slug=DISCUSSION + topic.key,
            defaults={"title": topic.title, "in_character": False, "watchers": watchers},
        )
        return Speak(text=self.text, thread=thread.slug).play(opened, context)


class DiscussForm(TableForm):
    move, button = Discuss, "Post"
    text = PostField(label="Your post", required=True)


def topic_of(table: GamePage, slug: str) -> Discussion | None:
    topics = table.rules.topics(table.state) if slug.startswith(DISCUSSION) else ()
    return next((each for each in topics if DISCUSSION + each.key == slug), None)


@game_view("seat")
def discuss(request: HttpRequest, table: GamePage, key: str) -> HttpResponse:
    address, topic = table.url("thread", DISCUSSION + key), topic_of(table, DISCUSSION + key)
    if key in table.reading.discussions and request.method == "GET":
        return redirect(f"{address}#latest")
    if topic is None:
        raise Http404
    form = DiscussForm(posted(request), table, topic=key)
    form.heading, form.intro = f"Discuss: {topic.title}", topic.about
    if submit(request, form):
        return redirect(f"{address}#latest")
    back = table.url(topic.page)
    return table.render(request, "pages/form_page.html", form=form, back=back, tab=TALK)


urlpatterns = [path("discuss/<slug:key>/", discuss, name="discuss")]
