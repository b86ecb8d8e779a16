"""Finishing a game, and reopening a finished one."""

from collections.abc import Iterator

from django.urls import path

from apps.accounts.models import Invitation
from apps.engine.context import Context
from apps.engine.events import Event, OpenThread, Refusal
from apps.engine.text import Prose
from apps.pages.composer import PostField
from apps.pages.form_pages import table_view
from apps.pages.move_form import TableForm
from apps.posts.models import EPILOGUE
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove, who


class Finish(TableMove):
    text: Prose = ""

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        game = opened.game
        game.finished_at = opened.now
        game.clock.paused_at = game.clock.pause_at = game.clock.resume_at = None
        game.seat_requests.all().delete()
        if game.invitation:
            game.invitation.delete()
            game.invitation = None
        ending = self.announcement(f"{who(context.actor)} brings the game to an end.")
        effects = (*ending.effects, OpenThread(EPILOGUE, "Epilogue", in_character=True))
        yield ending.model_copy(update={"prose": self.text, "headline": True, "effects": effects})


class Revive(TableMove):
    outlasts_the_game = True

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        game = opened.game
        if not game.finished_at:
            raise Refusal("This game is not finished.")
        game.finished_at = None
        game.clock.paused_at, game.clock.needs_fresh_deadlines = opened.now, True
        game.invitation = Invitation.objects.create() if game.is_live else None
        yield self.announcement(
            f"{who(context.actor)} reopens the game. Its clock waits until they resume it."
        )
        yield from opened.reseat()


class FinishForm(TableForm):
    move, drastic = Finish, True
    heading = button = "Finish the game"
    intro = (
        "The story closes as it stands, with any open turn or scene left unresolved. An epilogue "
        "opens, and a GM can reopen the game."
    )
    text = PostField(label="Closing words")


class ReviveForm(TableForm):
    move = Revive
    heading = button = "Reopen the game"
    intro = "It goes on from where it stopped. Its clock is paused until you resume it."


urlpatterns = [
    path("finish/", table_view(FinishForm, then="story"), name="finish"),
    path("revive/", table_view(ReviveForm), name="revive"),
]
