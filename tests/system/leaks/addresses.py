"""Every address that the URL table can make from what is in the database."""

import re
from itertools import product

from django.urls import URLResolver, get_resolver

from apps.engine.ids import id_from
from apps.notices.models import Notice
from apps.posts.models import Draft, Picture, Post, Report
from apps.turns.rulesets import installed_rulesets, ruleset_app
from apps.wiki.models import Page, Revision
from tests.system.leaks.secrets import COMPANION

PARAMETER = re.compile(r"<(?:(\w+):)?(\w+)>|\(\?P<(\w+)>[^)]*\)")
# Django's own, and allauth's, which know nothing of games. Staff pages have tests of their own.
FOREIGN = (
    "admin/",
    "accounts/password/",
    "accounts/confirm-email/",
    "accounts/2fa/",
    "accounts/discord/",
)


def routes(patterns=None, prefix=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(each.pattern).removeprefix("^").removesuffix("$")
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, route)
        elif not route.startswith(FOREIGN):
            yield route


def addresses(game):
    def ids(rows):
        return list(rows.values_list("pk", flat=True))

    secret = Post.objects.exclude(source="", audience="", gone="", thread__audience="")
    threads = list(game.threads.values_list("slug", flat=True))
    game.refresh_from_db()
    known = {
        "game_id": [game.pk],
        "post_id": ids(secret),
        "page_id": ids(Page.objects),
        "revision_id": ids(Revision.objects),
        "report_id": ids(Report.objects),
        "job_id": list(game.imports.values_list("pk", flat=True)),
        "draft_id": ids(Draft.objects),
        "notice_id": ids(Notice.objects.filter(user__username="ada"))[-3:],
        "application": ids(game.seat_requests),
        "object_id": [*ids(game.seat_requests), 1, 2],
        "token": list(Picture.objects.values_list("token", flat=True)),
        "key": [
            "burns",
            "scene-1",
            "links-1",
            "works-1",
            "domain-6",
            "secret-6",
            "world",
            "proposal-1",
        ],
        "which": [each["id"] for each in game.state.get("characters", ()) if "player" in each],
        "number": [1, 2, 4, 6],
        "scene": [1, 2, 3],
        "charm": [id_from("haste")],
        "log": ["rules", "posts", "private"],
        "page": ["examples"],
        "username": ["ada"],
        "slug": threads,
        "thread": threads,
    }
    others = tuple(
        f"/{a.slug}/" for a in installed_rulesets() if a is not ruleset_app(game.ruleset)
    )
    for route in routes():
        if any(other in route for other in others):
            continue
        found = PARAMETER.findall(route)
        # A parameter not named above still gets tried, with the likeliest values of its type.
        values = [known.get(a or b, [1, 2] if kind == "int" else ["s1"]) for kind, a, b in found]
        for chosen in map(iter, product(*values)):
            path = "/" + PARAMETER.sub(lambda _, chosen=chosen: str(next(chosen)), route)
            yield f"{path}?q={COMPANION}&after=0&rewinds=0"
    yield "/manual/playing/"
    for slug in threads:
        yield from (f"/games/{game.pk}/threads/{slug}/?show={sort}" for sort in ("story", "talk"))
    for post in secret.select_related("thread"):
        yield f"{post.thread.get_absolute_url()}?quote={post.pk}"
