from datetime import UTC, datetime
from typing import Any

from django.db import migrations, models

PAUSES = ("paused_at", "pause_at", "resume_at")
FOR_THE_CLOCK = (*PAUSES, "needs_fresh_deadlines", "spared", "reminders", "deadlines_set")
GATHERED = (*FOR_THE_CLOCK, "set_aside", "promised_until")


def text(instant: datetime | float | None) -> str | None:
    if isinstance(instant, int | float):
        instant = datetime.fromtimestamp(instant, UTC)
    return instant.isoformat() if instant else None


def clock_of(game: Any) -> dict[str, Any]:
    timers = {
        name: {
            "falls_at": text(falls_at),
            "set_at": text(game.deadlines_set.get(name, [None, game.created_at])[1]),
            "remind_at": text(game.reminders.get(name, [None, None])[1]),
        }
        for name, (falls_at, _) in (game.deadlines_set | game.reminders).items()
    }
    return {
        **{name: text(getattr(game, name)) for name in PAUSES},
        "needs_fresh_deadlines": game.needs_fresh_deadlines,
        "timers": timers,
        "spared": {name: text(at) for name, at in game.spared.items()},
    }


def gather(apps: Any, editor: Any) -> None:
    for game in apps.get_model("games", "Game").objects.only("created_at", *GATHERED):
        game.clock = clock_of(game)
        if game.set_aside:
            posting, *later = game.set_aside
            promised = text(game.promised_until)
            game.reopened = {"posting": posting, "later": later, "promised_until": promised}
        game.save(update_fields=["clock", "reopened"] if game.set_aside else ["clock"])
    # PostgreSQL alters no table that has checks waiting, as it has in the middle of a restore.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0008_deadlines_set")]

    operations = [
        migrations.RenameField("game", "chair", "acting_seat"),
        migrations.AddField("game", "clock", models.JSONField(default=dict)),
        migrations.AddField("game", "reopened", models.JSONField(blank=True, null=True)),
        migrations.RunPython(gather),
        *(migrations.RemoveField("game", name) for name in GATHERED),
    ]
