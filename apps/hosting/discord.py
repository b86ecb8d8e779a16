"""Connecting a game to a Discord channel."""

from collections.abc import Iterator

from django.urls import path
from pydantic import Field

from apps.accounts.fields import (
    LineField,
)
from apps.engine.context import Context
from apps.engine.events import Event, Refusal
from apps.engine.text import LONGEST_REASON, Line
from apps.notices import discord
from apps.pages.form_pages import table_view
from apps.pages.move_form import TableForm
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove, who


class ConnectDiscord(TableMove):
    needs = "host"
    outlasts_the_game = True
    address: Line = Field(default="", exclude=True)  # none disconnects it

    def play(self, opened: OpenGame, context: Context) -> Iterator[Event]:
        webhook = discord.webhook_in(self.address)
        if not opened.game.is_live:
            raise Refusal("A practice table sends nothing to anyone.")
        if self.address and not webhook:
            raise Refusal(
                "That is not a Discord webhook. Its address begins "
                "https://discord.com/api/webhooks/ and ends in a long token, or in ?thread_id= "
                "and a number."
            )
        if not (webhook or opened.game.discord):
            raise Refusal("Paste the webhook's address first.")
        opened.game.discord = webhook or ""
        deed = "sends this game's public news to" if webhook else "disconnects this game from"
        yield self.announcement(f"{who(context.actor)} {deed} a Discord channel.")


class DiscordForm(TableForm):
    move, heading, done = ConnectDiscord, "Send news to Discord", "It is done."
    intro = (
        "The headlines and announcements that every member sees go to the channel, even from a "
        "private game. Posts and secrets never do, and only players who ask for it are pinged."
    )
    address = LineField(
        label="Webhook address",
        max_length=LONGEST_REASON,
        required=False,
        help_text="In Discord: the channel's settings, Integrations, Webhooks, Copy Webhook URL. "
        "For a thread or a forum's post, add ?thread_id= and its id.",
    )

    def prepare(self) -> None:
        if self.table.game.discord:
            self.intro += " A channel is connected. To disconnect it, save with the box empty."


urlpatterns = [
    path("discord/", table_view(DiscordForm), name="discord"),
]
