from django.core.paginator import Paginator
from django.db.models import Count, F, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_list_or_404, render

from apps.accounts.models import called
from apps.accounts.requests import user_of
from apps.engine.text import fold
from apps.games.access import games_joined
from apps.games.models import Game
from apps.home.agenda import debts, my_tables, tables_of, with_seats
from apps.hosting.practice import TABLES_PER_USER
from apps.pages.page import GamePage
from apps.posts.bookmarks import unread_by_game
from apps.posts.followers import followed_by
from apps.turns.rulesets import installed_rulesets, ruleset_by_slug

GAMES_PER_PAGE = 24
NOTICES_SHOWN = 8
PACES = {  # each with the hours between its deadlines
    "daily": ("A turn every day or two", (1, 48)),
    "weekly": ("A turn within a week", (49, 168)),
    "slow": ("Slower than that", (169, 10**6)),
    "free": ("No deadlines", (0, 0)),
}


def _examples() -> list[GamePage]:
    examples = Game.objects.filter(kind=Game.Kind.EXAMPLE).defer("state").order_by("pk")
    return tables_of(with_seats(examples), None)


def _listed() -> QuerySet[Game]:
    return Game.objects.filter(kind=Game.Kind.LIVE, is_public=True).defer("state")


def front(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    context: dict[str, object] = {"examples": _examples(), "rulesets": installed_rulesets()}
    if user is None:
        return render(request, "home/welcome.html", context)
    tables, unread = my_tables(user), unread_by_game(user)
    live = [table for table in tables if table.game.is_live]
    notices = (
        user.notices.filter(read=False, stale=False).select_related("game").defer("game__state")
    )
    context |= {
        "debts": debts(live),
        "news": [(table, unread[table.game.pk]) for table in live if unread[table.game.pk]],
        "notices": list(notices.order_by("-pk")[:NOTICES_SHOWN]),
        "games": live,
        "followed": followed_by(user),
        "practice": [table for table in tables if table.game.is_practice],
        "table_limit": TABLES_PER_USER,
    }
    return render(request, "home/front.html", context)


def browse(request: HttpRequest) -> HttpResponse:
    games = _listed().order_by(F("finished_at").desc(nulls_first=True), "-pk")
    app = ruleset_by_slug(request.GET.get("ruleset", ""))
    if app:
        games = games.filter(ruleset=app.label)
    named = _listed().exclude(system="").values_list("system", flat=True).distinct()
    systems = dict(sorted({fold(name): name for name in named}.items()))
    if system := fold(request.GET.get("system", "")):
        games = games.filter(system__in=[name for name in named if fold(name) == system])
    if (pace := request.GET.get("pace", "")) in PACES:
        games = games.filter(turn_hours__range=PACES[pace][1])
    joinable = "joinable" in request.GET
    if joinable:
        taken = Count("seats", filter=Q(seats__present=True) | Q(seats__claim__isnull=False))
        # That counts the host's seat too, hence `lte`.
        games = games.alias(taken=taken).filter(taken__lte=F("seat_limit"), finished_at=None)
        games = games.exclude(admission=Game.Admission.INVITATION)
    page = Paginator(with_seats(games), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "games": tables_of(page, user_of(request)),
        "examples": _examples(),
        "rulesets": installed_rulesets(),
        "chosen": app,
        "systems": systems,
        "system": system,
        "paces": {key: label for key, (label, _) in PACES.items()},
        "pace": pace,
        "joinable": joinable,
    }
    return render(request, "home/browse.html", context)


def person(request: HttpRequest, username: str) -> HttpResponse:
    namesakes = get_list_or_404(called(username), is_active=True)
    someone = next((each for each in namesakes if each.username == username), namesakes[0])
    games = with_seats(_listed().filter(pk__in=games_joined(someone)).order_by("-pk"))
    page = Paginator(games, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    context = {"person": someone, "page": page, "games": tables_of(page, user_of(request))}
    return render(request, "home/person.html", context)
