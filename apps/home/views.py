from collections.abc import Iterable

from django.core.paginator import Paginator
from django.db.models import Count, F, Prefetch, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from apps.accounts.models import User
from apps.accounts.requests import user_of
from apps.games.access import games_joined
from apps.games.models import Game, Seat
from apps.turns.practice import TABLES_PER_USER
from apps.turns.rulesets import installed_rulesets, ruleset_by_slug
from apps.turns.table import Table

GAMES_PER_PAGE = 24


def _with_seats(games: QuerySet[Game]) -> QuerySet[Game]:
    return games.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))


def _tables(games: Iterable[Game], user: User | None) -> list[Table]:
    return [Table(game, user, seats=list(game.seats.all())) for game in games]


def _examples() -> list[Table]:
    examples = Game.objects.filter(kind=Game.Kind.EXAMPLE).defer("state").order_by("pk")
    return _tables(_with_seats(examples), None)


def _listed() -> QuerySet[Game]:
    return Game.objects.filter(kind=Game.Kind.LIVE, is_public=True).defer("state")


def front(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    context: dict[str, object] = {"examples": _examples(), "rulesets": installed_rulesets()}
    if user is None:
        return render(request, "home/welcome.html", context)
    games = (games_joined(user) | user.tables.all()).order_by(
        F("finished_at").desc(nulls_first=True), F("next_deadline").asc(nulls_last=True), "-pk"
    )
    tables = _tables(_with_seats(games).prefetch_related("seat_requests"), user)
    context |= {
        "games": [table for table in tables if table.game.is_live],
        "practice": [table for table in tables if table.game.is_practice],
        "table_limit": TABLES_PER_USER,
    }
    return render(request, "home/front.html", context)


def browse(request: HttpRequest) -> HttpResponse:
    games = _listed().order_by(F("finished_at").desc(nulls_first=True), "-pk")
    app = ruleset_by_slug(request.GET.get("ruleset", ""))
    if app:
        games = games.filter(ruleset=app.label)
    joinable = "joinable" in request.GET
    if joinable:
        taken = Count("seats", filter=Q(seats__present=True))  # the host's too, hence `lte`
        games = games.alias(taken=taken).filter(taken__lte=F("seat_limit"), finished_at=None)
        games = games.exclude(admission=Game.Admission.INVITATION)
    page = Paginator(_with_seats(games), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "games": _tables(page, user_of(request)),
        "examples": _examples(),
        "rulesets": installed_rulesets(),
        "chosen": app,
        "joinable": joinable,
    }
    return render(request, "home/browse.html", context)


def person(request: HttpRequest, username: str) -> HttpResponse:
    someone = get_object_or_404(User, username=username, is_active=True)
    games = _with_seats(_listed().filter(pk__in=games_joined(someone)).order_by("-pk"))
    context = {"person": someone, "games": _tables(games[:GAMES_PER_PAGE], user_of(request))}
    return render(request, "home/person.html", context)
