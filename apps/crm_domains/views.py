from collections.abc import Iterable
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.crm_domains.forms.mapping import MapForm, PlacesForm
from apps.crm_domains.forms.planner import PlannerForm
from apps.crm_domains.forms.schemes import InterventionForm, InvocationForm
from apps.crm_domains.page_types import MandateForm, MandatePage
from apps.crm_domains.rules.anchors import DOMAINS, SCHEMES
from apps.crm_domains.rules.moves import plays
from apps.crm_domains.rules.numbers import title
from apps.crm_domains.rules.orders import why_not_order, why_not_plan
from apps.crm_domains.rules.view import DomainView
from apps.engine.ids import NamedT, pin
from apps.kit import ViewFunction, form_page, game_view, line_chart, posted, store_upload, submit


def _with_id(things: Iterable[NamedT], which: object) -> NamedT:
    for thing in things:
        if thing.id == str(which):
            return thing
    raise Http404


def _standing(table: MandatePage, number: int) -> DomainView:
    domain = _with_id(table.view.domains.values(), number)
    if domain.destroyed:
        raise PermissionDenied(f"{domain.name} has been destroyed.")
    if domain.hidden and not table.viewer.is_gm:
        raise PermissionDenied(f"{domain.name} is the storyteller's.")
    return domain


@game_view()
def domains(request: HttpRequest, table: MandatePage) -> HttpResponse:
    return table.render(request, "crm_domains/domains.html", tab="domains")


@game_view()
def domain_sheet(request: HttpRequest, table: MandatePage, number: int) -> HttpResponse:
    domain = _with_id(table.view.domains.values(), number)
    last = table.view.season
    chart = line_chart(
        title="Traits at the opening of each season",
        step_name="Season",
        steps=[str(season) for season in range(last - len(domain.history) + 1, last + 1)],
        series={
            title(trait): [traits[trait] for traits in domain.history] for trait in domain.traits
        },
    )
    return table.render(
        request,
        "crm_domains/domain.html",
        tab="domains",
        domain=domain,
        chart=chart if domain.traits and not domain.destroyed else None,
    )


@game_view("seat")
def planner(request: HttpRequest, table: MandatePage, number: int) -> HttpResponse:
    domain = _standing(table, number)
    if not domain.mine:
        raise PermissionDenied(f"You do not lead {domain.name}.")
    form = PlannerForm(posted(request), table, domain=pin(domain))
    return form_page(
        request,
        form,
        then=request.path,
        template="crm_domains/planner.html",
        tab=f"planner-{number}",
        domain=domain,
        why_not=why_not_order(table.state, form.claimant),
    )


@game_view()
def schemes(request: HttpRequest, table: MandatePage) -> HttpResponse:
    may_scheme = table.may_play and (table.viewer.is_gm or plays(table.state, table.viewer.seat))
    why_not = why_not_plan(table.state)
    return table.render(
        request,
        "crm_domains/schemes.html",
        tab="schemes",
        may_scheme=may_scheme and not why_not,
        why_not=why_not,
    )


def _page(request: HttpRequest, form: MandateForm, then: str, tab: str) -> HttpResponse:
    template = getattr(form, "template", "pages/form_page.html")
    return form_page(request, form, then=then, template=template, tab=tab)


def page_of(form: type[MandateForm], then: str = DOMAINS) -> ViewFunction:
    """The view for a form. If its address has a `number`, it is about that Domain."""

    @game_view(form.move.needs)
    def view(
        request: HttpRequest, table: MandatePage, /, number: int | None = None, **fixed: Any
    ) -> HttpResponse:
        tab = "schemes" if then == SCHEMES else "domains"
        if "hero" in fixed:
            fixed["hero"] = pin(_with_id(table.view.heroes.values(), fixed["hero"]))
        if number is None:
            return _page(request, form(posted(request), table, **fixed), table.url(then), tab)
        bound = form(posted(request), table, domain=pin(_standing(table, number)), **fixed)
        return _page(request, bound, table.url("crm_domains:domain", number), tab)

    return view


@game_view("seat")
def intervene(request: HttpRequest, table: MandatePage, number: int) -> HttpResponse:
    hero = pin(_with_id(table.view.heroes.values(), number))
    form = InterventionForm(posted(request), table, hero=hero)
    return form_page(request, form, then=table.url(SCHEMES), tab="schemes")


@game_view("seat")
def invoke(request: HttpRequest, table: MandatePage, charm: str) -> HttpResponse:
    form = InvocationForm(posted(request), table, charm=_with_id(table.view.charms, charm).name)
    return form_page(request, form, then=table.url(SCHEMES), tab="schemes")


def planner_on_the_desk(request: HttpRequest, table: MandatePage) -> dict[str, Any]:
    """That of the storyteller's Domain which the address names."""
    named = (d for d in table.view.domains.values() if d.id == request.GET.get("plan") and d.mine)
    forms = (PlannerForm(None, table, domain=pin(domain)) for domain in named)
    form = next((each for each in forms if not why_not_order(table.state, each.claimant)), None)
    return {"planner": form, "first": form and "Seal or cancel the plan above, before you roll."}


@game_view("gm")
def map_page(request: HttpRequest, table: MandatePage) -> HttpResponse:
    uploading = "upload" in request.POST or "remove" in request.POST
    places = PlacesForm(None if uploading else posted(request), table)
    upload = MapForm(posted(request) if uploading else None, table)
    if "upload" in request.POST:
        upload.take(lambda: store_upload(request, table.seat))
    if submit(request, upload if uploading else places):
        return redirect(request.path if uploading else table.url(DOMAINS))
    return table.render(
        request, "crm_domains/placing.html", tab="domains", form=places, upload=upload
    )
