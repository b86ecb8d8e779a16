"""This app's moves, for the registry."""

from apps.threads import editing, moderation, posting, unread
from apps.turns.table_move import TableMove

MOVES: list[type[TableMove]] = [
    *(posting.Speak, posting.Chat, posting.StartThread),
    unread.Watch,
    *(editing.EditPost, editing.DeletePost),
    *(moderation.ReportPost, moderation.HidePost, moderation.DismissReport),
]
