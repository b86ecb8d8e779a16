"""This app's moves, for the registry."""

from apps.threads import discussions, editing, moderation, polls, posting, unread
from apps.turns.table_move import TableMove

MOVES: list[type[TableMove]] = [
    *(posting.Speak, posting.Chat, posting.StartThread, discussions.Discuss),
    *(polls.VoteInPoll, polls.ClosePoll),
    unread.Watch,
    *(editing.EditPost, editing.DeletePost),
    *(moderation.ReportPost, moderation.HidePost, moderation.DismissReport),
]
