from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.aglaia_crafting.forms.corrections import CorrectionForm
from apps.aglaia_crafting.forms.creator import CreatorForm, EquipmentForm, ItemForm
from apps.aglaia_crafting.forms.order import OrderForm, WithdrawForm
from apps.aglaia_crafting.forms.worlds import WorldForm
from apps.aglaia_crafting.page_types import AglaiaPage
from apps.aglaia_crafting.rules.holds import STORAGE
from apps.aglaia_crafting.rules.moves import own_creator
from apps.aglaia_crafting.rules.numbers import ACTIONS
from apps.aglaia_crafting.rules.orders import why_not_order
from apps.aglaia_crafting.rules.worlds import next_worlds
from apps.engine.text import tidy_line
from apps.kit import Chart, form_page, game_view, line_chart, posted


def _latest(table: AglaiaPage) -> str:
    return table.url("story") + "#latest"


def _own_sheet(table: AglaiaPage) -> str:
    if table.viewer.seat not in table.view.creators:
        raise PermissionDenied("You have no creator in this game yet.")
    return table.url("aglaia_crafting:sheet", table.viewer.seat)


def _influence_chart(table: AglaiaPage) -> Chart | None:
    view, stays = table.view, [*table.state.stays, table.view.turn]
    series = {creator.name: creator.standing_by_turn for creator in view.creators.values()}
    turns = max(map(len, series.values()), default=0)
    steps = [f"{world + 1}.{turn + 1}" for world, stay in enumerate(stays) for turn in range(stay)]
    return line_chart(
        title="Influence won this cycle, after each turn",
        step_name="World.turn",
        steps=["Start", *steps, *[""] * turns][:turns],
        series={name: line for name, line in series.items() if line},
    )


@game_view()
def ship(request: HttpRequest, table: AglaiaPage) -> HttpResponse:
    state, template = table.state, "aglaia_crafting/ship.html"
    coming = (
        next_worlds(state)[: state.house_rules.worlds_per_cycle] if state.phase != "ended" else []
    )
    return table.render(request, template, tab="ship", chart=_influence_chart(table), coming=coming)


@game_view()
def sheet(request: HttpRequest, table: AglaiaPage, seat: str) -> HttpResponse:
    creator = table.view.creators.get(seat)
    if creator is None:
        raise Http404
    tab = "sheet" if seat == table.viewer.seat else "ship"
    return table.render(request, "aglaia_crafting/sheet.html", tab=tab, creator=creator)


@game_view("seat")
def create_creator(request: HttpRequest, table: AglaiaPage) -> HttpResponse:
    return form_page(request, CreatorForm(posted(request), table), then=_latest(table))


@game_view("seat")
def order(request: HttpRequest, table: AglaiaPage) -> HttpResponse:
    if table.viewer.seat not in table.view.creators and request.method == "GET":
        return redirect(table.url("aglaia_crafting:create_creator"))
    _own_sheet(table)
    return form_page(
        request,
        OrderForm(posted(request), table),
        then=_latest(table),
        template="aglaia_crafting/order.html",
        tab="order",
        why_not=why_not_order(table.state, own_creator(table.state, table.context)),
    )


@game_view("seat")
def withdraw(request: HttpRequest, table: AglaiaPage) -> HttpResponse:
    then = table.url("aglaia_crafting:order")
    return form_page(request, WithdrawForm(posted(request), table), then=then, tab="order")


@game_view("seat")
def move_item(request: HttpRequest, table: AglaiaPage, form: type[ItemForm]) -> HttpResponse:
    name = tidy_line(request.POST.get("item") or request.GET.get("item", ""))
    then = _own_sheet(table)
    return form_page(request, form(posted(request), table, item=name), then=then, tab="sheet")


@game_view("seat")
def buy_equipment(request: HttpRequest, table: AglaiaPage, action: str) -> HttpResponse:
    if action not in ACTIONS:
        raise Http404
    then = _own_sheet(table)
    form = EquipmentForm(posted(request), table, action=action)
    return form_page(request, form, then=then, tab="sheet")


@game_view("gm")
def edit_world(
    request: HttpRequest, table: AglaiaPage, world: int, next_cycle: bool = False
) -> HttpResponse:
    last = table.state.house_rules.worlds_per_cycle if next_cycle else len(table.view.worlds)
    if not 1 <= world <= last:
        raise Http404
    copy, then = request.GET.get("copy"), table.url("aglaia_crafting:ship") + "#worlds"
    form = WorldForm(posted(request), table, world=world, next_cycle=next_cycle, copy=copy)
    return form_page(
        request, form, then=then, template="aglaia_crafting/world_form.html", tab="ship"
    )


@game_view("gm")
def correct(
    request: HttpRequest, table: AglaiaPage, holder: str, form: type[CorrectionForm]
) -> HttpResponse:
    if holder in table.view.creators:
        then = table.url("aglaia_crafting:sheet", holder)
    elif holder == STORAGE and form.subject != "creator":
        then = table.url("aglaia_crafting:ship")
    else:
        raise Http404
    return form_page(request, form(posted(request), table, holder=holder), then=then, tab="ship")
