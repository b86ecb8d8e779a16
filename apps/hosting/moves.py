"""This app's moves, for the registry."""

from apps.hosting import discord, game_wiki, practice, settings
from apps.turns.table_move import TableMove

MOVES: list[type[TableMove]] = [
    *(settings.Relist, settings.RenewInvitation),
    discord.ConnectDiscord,
    practice.JumpClock,
    game_wiki.WritePage,
]
