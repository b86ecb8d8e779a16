"""The storyteller's queues, in the storytellers' admin site. Every action makes a move."""

from collections.abc import Sequence
from typing import Any, ClassVar

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse

from apps.crm_domains import models
from apps.crm_domains.forms import decisions
from apps.crm_domains.models import Waiting
from apps.engine.audiences import HOST, Viewer
from apps.engine.text import tidy_line
from apps.kit import QueueAdmin, addressed_to, storyteller_site, user_of, worded


class WaitingAdmin(QueueAdmin[Waiting]):
    decision: ClassVar[type[decisions.Decision]]
    list_display: tuple[str, ...] = ("name", "game", "summary", "status")
    list_filter = (("game", admin.RelatedOnlyFieldListFilter),)
    actions: tuple[str, ...] = ("decide",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Waiting]:
        """A storyteller who also plays sees no rival's row before the lock."""
        user = user_of(request)
        assert user is not None
        mine = Q(game__owner=user) & addressed_to(Viewer(HOST))
        for game, key in user.seats.filter(present=True).values_list("game", "key"):
            mine |= Q(game=game) & addressed_to(Viewer(key))
        return super().get_queryset(request).filter(mine)

    def waiting(self, request: HttpRequest) -> QuerySet[Waiting]:
        return self.get_queryset(request).filter(status="pending")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "game__id__exact"

    def change_view(
        self, request: HttpRequest, object_id: str, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        try:
            return self._decide(request, [self.get_object(request, object_id)])
        except Http404:
            if request.method != "POST":
                raise
        return self._decide(request, [])

    @admin.action(description="Rule on the selected, all alike")
    def decide(self, request: HttpRequest, rows: QuerySet[Waiting]) -> HttpResponse:
        return self._decide(request, list(rows))

    def _decide(self, request: HttpRequest, rows: Sequence[Waiting]) -> HttpResponse:
        verdict = request.POST.get("verdict")
        form = self.decision(request.POST if verdict else None, rows)
        if not rows:
            reason = tidy_line(request.POST.get("reason", ""))
            kept = f" You wrote: {reason}" if reason else ""
            messages.warning(request, f"That was changed or settled after you opened it.{kept}")
        elif verdict and form.is_valid():
            done = form.verdicts.get(verdict, ("", "ruled on"))[1]
            rows = self.make_moves(request, rows, lambda row: form.move(row, verdict), done)
        if not rows:
            return redirect(f"storyteller:crm_domains_{self.opts.model_name}_changelist")
        shown = [
            (
                row,
                [
                    (heading, worded(text, row.game.seats.all()))
                    for heading, text in row.details
                    if text
                ],
            )
            for row in rows
        ]
        context = {
            "opts": self.opts,
            "title": ", ".join(map(str, rows)),
            "form": form,
            "rows": shown,
        }
        return TemplateResponse(
            request, "crm_domains/decide.html", self.admin_site.each_context(request) | context
        )

    def _as_they_stand(self, request: HttpRequest, rows: QuerySet[Waiting], verdict: str) -> None:
        done = self.decision.verdicts[verdict][1]
        self.make_moves(request, rows, lambda row: self.decision.ruling(verdict, row.terms), done)


@admin.register(models.DomainApplication, site=storyteller_site)
class ApplicationAdmin(WaitingAdmin):
    decision = decisions.ApplicationDecision
    list_display = ("name", "game", "summary")
    actions = ("approve", "decide")

    @admin.action(description="Approve the selected as they are")
    def approve(self, request: HttpRequest, rows: QuerySet[Waiting]) -> None:
        self._as_they_stand(request, rows, "approve")


@admin.register(models.UnratedWork, site=storyteller_site)
class WorkAdmin(WaitingAdmin):
    decision = decisions.WorkDecision


class PlanAdmin(WaitingAdmin):
    actions = ("allow", "decide")

    @admin.action(description="Allow the selected as they are")
    def allow(self, request: HttpRequest, rows: QuerySet[Waiting]) -> None:
        self._as_they_stand(request, rows, "allow")


@admin.register(models.HeroIntervention, site=storyteller_site)
class InterventionAdmin(PlanAdmin):
    decision = decisions.InterventionDecision


@admin.register(models.CharmInvocation, site=storyteller_site)
class CharmAdmin(PlanAdmin):
    decision = decisions.CharmDecision
