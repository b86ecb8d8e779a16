"""The storytellers' own admin site. They are ordinary users, and reach only games that they run."""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.contrib import admin, messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils import timezone
from django.utils.text import capfirst

from apps.accounts.admin import ReadOnlyAdmin
from apps.accounts.requests import user_of
from apps.engine.audiences import HOST
from apps.engine.events import Refusal
from apps.engine.moves import Move
from apps.games.access import games_run
from apps.games.models import Game
from apps.pages.page import GamePage
from apps.turns.rulesets import installed_rulesets
from apps.turns.write import write

RowT = TypeVar("RowT", bound=Model)


def _games(request: HttpRequest) -> QuerySet[Game]:
    user = user_of(request)
    return games_run(user) | user.tables.all() if user else Game.objects.none()


class StorytellerSite(admin.AdminSite):
    site_header = site_title = "Turnhall storytellers"
    index_title, index_template = "Waiting for your ruling", "admin/queues.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return _games(request).exists()

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        games = _games(request).filter(finished_at=None).defer("state").order_by("-pk")
        idle = {app.label for app in installed_rulesets()} - {game.ruleset for game in games}
        queues = [
            (each.opts, each.waiting(request).count())
            for each in self._registry.values()
            if isinstance(each, QueueAdmin) and each.opts.app_label not in idle
        ]
        return super().index(request, {"queues": queues, "games": games})

    def login(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        if request.user.is_authenticated and not self.has_permission(request):
            raise PermissionDenied("This is for people who run a game, and you run none yet.")
        return redirect_to_login(request.GET.get("next") or reverse("storyteller:index"))


storyteller_site = StorytellerSite(name="storyteller")


class QueueAdmin(ReadOnlyAdmin[RowT]):
    """A queue of rows that each have a `game`. Its actions make moves, and never save a row."""

    change_list_template = "admin/queue.html"
    show_facets = admin.ShowFacets.NEVER

    def get_queryset(self, request: HttpRequest) -> QuerySet[RowT]:
        return super().get_queryset(request).filter(game__in=_games(request))

    def waiting(self, request: HttpRequest) -> QuerySet[RowT]:
        """The rows that have had no ruling yet."""
        return self.get_queryset(request)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        title = capfirst(str(self.opts.verbose_name_plural))
        desks = _games(request).filter(ruleset=self.opts.app_label, finished_at=None).only("title")
        if (wanted := request.GET.get("game__id__exact", "")).isdecimal():
            desks = desks.filter(pk=wanted[:18])
        return super().changelist_view(request, {"title": title, "games": desks})

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> RowT:
        row = super().get_object(request, object_id, from_field)
        if row is None:
            raise Http404
        return row

    def has_module_permission(self, request: HttpRequest) -> bool:
        return True

    def has_view_permission(self, request: HttpRequest, obj: RowT | None = None) -> bool:
        return True

    def make_moves(
        self, request: HttpRequest, rows: Iterable[RowT], move: Callable[[RowT], Move], done: str
    ) -> list[RowT]:
        """Make each row's move in a write of its own. Returns the rows whose move was refused."""
        refused = []
        for row in rows:
            game: Game = row.game  # type: ignore[attr-defined]
            table = GamePage(game, user_of(request), acting_seat=HOST)
            try:
                write(
                    game_id=game.pk,
                    now=timezone.now(),
                    actor=table.viewer.seat,
                    user=table.user,
                    moves=[move(row)],
                )
            except Refusal as refusal:
                messages.error(request, f"{row}: {table.worded(refusal.text)}")
                refused.append(row)
            else:
                messages.success(request, f"{row}: {done}.")
        return refused
