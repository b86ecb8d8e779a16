from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.engine.amending import AMENDED
from apps.fairy_flows.all_scenes import every_scene, scene_at
from apps.fairy_flows.diagram import draw
from apps.fairy_flows.forms.action import ActionForm
from apps.fairy_flows.forms.staging import StagingForm
from apps.fairy_flows.page_types import FairyForm, FairyPage
from apps.fairy_flows.rules.anchors import SCENES_TAB
from apps.fairy_flows.rules.ruleset import REDRAWS
from apps.fairy_flows.rules.view import CharacterView, SceneView
from apps.kit import (
    ViewFunction,
    form_page,
    game_view,
    posted,
    posts_for,
    query_number,
)

CAST = "fairy_flows:cast"
POSTS_TO_ANSWER = 3


def _scene(table: FairyPage, number: int) -> SceneView:
    if scene := scene_at(table, number):
        return scene
    raise Http404


def _character(table: FairyPage, number: int) -> CharacterView:
    characters = table.view.characters
    for character in characters.values():
        if character.number == number:
            return character
    raise Http404


def _latest(table: FairyPage, scene: SceneView) -> str:
    return table.url("thread", scene.thread) + "#latest"


def page_of(form: type[FairyForm], *, then: str = "") -> ViewFunction:
    """The view of a form about the `scene` or the `character` that its address numbers."""

    @game_view(form.move.needs)
    def view(request: HttpRequest, table: FairyPage, /, **fixed: Any) -> HttpResponse:
        onward = table.url(then or CAST)
        if "character" in fixed:
            fixed["character"] = _character(table, fixed["character"]).name
        if "scene" in fixed:
            onward = _latest(table, _scene(table, fixed["scene"]))
        tab = SCENES_TAB if then or "scene" in fixed else "cast"
        return form_page(request, form(posted(request), table, **fixed), then=onward, tab=tab)

    return view


@game_view()
def scenes(request: HttpRequest, table: FairyPage) -> HttpResponse:
    return table.render(
        request, "fairy_flows/scenes.html", tab=SCENES_TAB, scenes=every_scene(table)
    )


@game_view()
def newest_scene(request: HttpRequest, table: FairyPage) -> HttpResponse:
    if not table.view.scenes:
        return redirect(table.url("fairy_flows:scenes"))
    return redirect(table.url("thread", _scene(table, max(table.view.scenes)).thread))


@game_view()
def cast(request: HttpRequest, table: FairyPage) -> HttpResponse:
    may_create = table.viewer.is_gm or table.viewer.seat not in table.characters
    return table.render(request, "fairy_flows/cast.html", tab="cast", may_create=may_create)


@game_view("seat")
def act(
    request: HttpRequest, table: FairyPage, scene: int, character: int, deed: int = 0
) -> HttpResponse:
    here, actor = _scene(table, scene), _character(table, character)
    if not actor.mine:
        raise PermissionDenied(f"You do not play {actor.name}.")
    if actor.scene != scene and request.method == "GET":
        return redirect(_latest(table, here))
    posts = posts_for(table.game, table.viewer).filter(thread__slug=here.thread)
    return form_page(
        request,
        ActionForm(posted(request), table, scene=here, character=actor, deed=deed),
        then=_latest(table, here),
        template="fairy_flows/act.html",
        tab=SCENES_TAB,
        recent=list(posts.order_by("-pk")[:POSTS_TO_ANSWER])[::-1],
    )


@game_view("gm")
def stage(request: HttpRequest, table: FairyPage, scene: int) -> HttpResponse:
    form = StagingForm(posted(request), table, scene=_scene(table, scene))
    template = "fairy_flows/stage.html"
    return form_page(
        request, form, then=f"{request.path}#picker", template=template, tab=SCENES_TAB
    )


@game_view()
def history(request: HttpRequest, table: FairyPage, scene: int) -> HttpResponse:
    """Each step is drawn from the journal, so a game's state holds only the present picture."""
    here = _scene(table, scene)
    posts = posts_for(table.game, table.viewer).filter(thread__slug=here.thread, entry__void=False)
    steps = [
        post
        for post in posts.order_by("pk")
        if (e := post.event) and (e.facts.get(REDRAWS) or e.kind == AMENDED)
    ]
    if not steps:
        return redirect(_latest(table, here))
    step = min(query_number(request, "step") or len(steps), len(steps))
    post = steps[step - 1]
    assert post.entry
    past = table.state_after(post.entry.number)
    web = next(each.web for each in past.scenes if each.number == scene)
    return table.render(
        request,
        "fairy_flows/history.html",
        tab=SCENES_TAB,
        scene=here,
        diagram=draw(web),
        post=post,
        step=step,
        steps=len(steps),
    )
