"""Playing a stored game from a test."""

from datetime import UTC, datetime
from functools import partial

from django.db.models import Count, Q
from django.utils import timezone

from apps.engine.audiences import VISITOR
from apps.engine.dice import ScriptedSource
from apps.engine.moves import parse
from apps.posts.models import Thread
from apps.posts.prose import with_prose
from apps.turns import outages, scheduler
from apps.turns.models import Pulse
from apps.turns.registry import every_move
from apps.turns.rulesets import ruleset_app
from apps.turns.write import write
from tests.support.factories import GameFactory

MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)


def do(game, seat, move, /, *, now=None, dice=None, **arguments):
    moves = every_move(ruleset_app(game.ruleset).rules)
    source = None if dice is None else ScriptedSource(dice)
    try:
        write(
            game_id=game.pk,
            now=now or timezone.now(),
            actor=seat,
            moves=[parse(moves[move], arguments)],
            source=source,
        )
    finally:
        game.refresh_from_db()


def view(game, seat=None):
    game.refresh_from_db()
    app = ruleset_app(game.ruleset)
    viewer = game.seats.get(key=seat).viewer if seat else VISITOR
    return app.rules.view(app.state_from(game.state, game.state_version), viewer)


def voyage(cast, now=None, **options):
    """Aglaia, just started: ada (s1) plays Sarn, and ben (s2) plays Moss. Both are peasants."""
    now = now or timezone.now()
    game = GameFactory(host=cast.host, players=[cast.ada, cast.ben], now=now, **options)
    do(game, "s1", "create_creator", name="Sarn", type="peasant", now=now)
    do(game, "s2", "create_creator", name="Moss", type="peasant", now=now)
    do(game, "gm", "start", now=now)
    return game


def url(game, tail=""):
    return f"/games/{game.pk}/{tail}"


def sweep(now, *, last=None):
    """One sweep, on a site that has been up all along or else since `last` was down."""
    Pulse.objects.update_or_create(pk=1, defaults={"swept_at": last or now})
    outages.note_sweep(now)
    return [pk for some in iter(partial(scheduler.settle_next, now=now), []) for pk in some]


def seen(game, seat=None):
    """A view as plain data, with the words of the posts that it points to."""
    viewer = game.seats.get(key=seat).viewer if seat else VISITOR
    return with_prose(view(game, seat).model_dump(mode="json"), game, viewer)


def miscounted():
    """The threads whose count of their open posts is wrong."""
    threads = Thread.objects.annotate(found=Count("posts", filter=Q(posts__audience="")))
    return [each for each in threads if each.found != each.open_posts]
