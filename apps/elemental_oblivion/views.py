from collections.abc import Mapping
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from apps.elemental_oblivion import boards
from apps.elemental_oblivion.forms import changes, motions
from apps.elemental_oblivion.forms.act import ActForm
from apps.elemental_oblivion.forms.mages import MinorEditForm
from apps.elemental_oblivion.forms.mechanics import OblivionActionForm, OblivionCountersForm
from apps.elemental_oblivion.forms.meetings import ReportForm
from apps.elemental_oblivion.page_types import OblivionForm, OblivionPage
from apps.elemental_oblivion.rules import founding, proposals
from apps.elemental_oblivion.rules.anchors import COUNTERS, HIERARCHY, MEETINGS, PROPOSALS
from apps.elemental_oblivion.rules.forecast import depends_on_dice, forecast
from apps.elemental_oblivion.rules.meetings import open_meeting_of
from apps.elemental_oblivion.rules.state import OPEN
from apps.engine.moves import Move
from apps.engine.text import LONGEST_NAME, tidy_line
from apps.kit import (
    ViewFunction,
    button_form,
    form_page,
    game_view,
    latest_changes,
    makes,
    posted,
    query_number,
    submit,
    threads_for,
    word_diff,
)


def _page(request: HttpRequest, table: OblivionPage, tab: str, **context: object) -> HttpResponse:
    is_mage = table.may_play and table.state.is_active(table.viewer.seat)
    is_keeper = table.may_play and table.viewer.seat == table.view.keeper
    context |= {"tab": tab, "view": table.view, "is_mage": is_mage, "is_keeper": is_keeper}
    return table.render(request, f"elemental_oblivion/{tab}.html", 200, **context)


@game_view()
def world(request: HttpRequest, table: OblivionPage) -> HttpResponse:
    state = table.state
    gathering, beating = state.phase == "founding", state.phase == "heartbeat"
    return _page(
        request,
        table,
        "world",
        chart=boards.mana_chart(table),
        forecast=forecast(state, table.viewer)[1] if beating else [],
        why_not_start=gathering and founding.why_not_start(state),
        deal=founding.balanced_deal(state) if gathering and len(state.active) > 1 else {},
        has_dice=beating and depends_on_dice(state),
    )


@game_view()
def meetings(request: HttpRequest, table: OblivionPage) -> HttpResponse:
    if request.GET.get("seen") == table.view_mark:  # redrawing would drop the keyboard's focus
        return HttpResponse(status=204)
    current = [meeting.room for meeting in table.view.meetings.values()]
    rooms = threads_for(table.game, table.viewer).filter(tab="meetings").exclude(slug__in=current)
    return _page(request, table, "meetings", past=rooms.order_by("-pk"))


@game_view()
def proposal_list(request: HttpRequest, table: OblivionPage) -> HttpResponse:
    rows, epochs = boards.proposal_rows(table), boards.past_epochs(table)
    if (entry := query_number(request, "epoch")) in epochs:
        then = reversed(table.state_after(entry).proposals)
        past = [(proposal, boards.settled_reading(proposal)) for proposal in then]
        context = {"tab": "proposals", "ending": epochs[entry], "proposals": past}
        return table.render(request, "elemental_oblivion/past_epoch.html", 200, **context)
    return _page(
        request,
        table,
        "proposals",
        epochs=epochs,
        open=[row for row in rows if row.proposal.status in OPEN],
        settled=[row for row in reversed(rows) if row.proposal.status not in OPEN],
        hard=proposals.votes_are_hard(table.state, table.game.clock.paused_at or table.now),
    )


def _purpose(request: HttpRequest) -> dict[str, int | None]:
    return {name: query_number(request, name) for name in ("meeting", "amend")}


@game_view()
def hierarchy(request: HttpRequest, table: OblivionPage) -> HttpResponse:
    state = table.state
    entry, purpose = query_number(request, "at"), _purpose(request)
    rules = boards.hierarchy_after(table, entry) if entry else state.hierarchy
    proposing = state.phase == "break" and not state.vetoing
    may_move = any(purpose.values()) or proposing or open_meeting_of(state, table.viewer.seat)
    return _page(
        request,
        table,
        "hierarchy",
        bands=boards.bands(rules, free=state.phase == "break"),
        room=rules.room,
        beats=boards.past_beats(table),
        entry=entry,
        may_move=may_move and not entry and not table.viewer.through,
        purpose=urlencode({name: number for name, number in purpose.items() if number}),
        edits=[(edit, word_diff(edit.old, edit.text)) for edit in state.edits],
    )


def _cell_of(table: OblivionPage, rule_id: int) -> int:
    """Addresses hold a rule's identity, so that a form sent again is still about the same rule."""
    for rule in table.view.hierarchy.values():
        if rule.id == rule_id:
            return int(rule.cell)
    raise Http404


@game_view("seat")
def act(
    request: HttpRequest, table: OblivionPage, kind: str, rule: int | None = None
) -> HttpResponse:
    kinds: Mapping[str, type[ActForm]] = motions.OTHERS if rule is None else changes.ON_A_RULE
    if kind not in kinds:
        raise Http404
    about: dict[str, object] = {} if rule is None else {"rule": _cell_of(table, rule)}
    called = tidy_line(request.GET.get("called", ""))[: LONGEST_NAME - len("Give ")]
    about["pattern"] = request.GET.get("pattern", ""), called
    form = kinds[kind](posted(request), table, **about, **_purpose(request))
    room = not form.amending and form.meeting and table.url("thread", form.meeting.room)
    then, tab = (room, "meetings") if room else (table.url(PROPOSALS), "proposals")
    return form_page(request, form, then=then, template=form.template, tab=tab)


@game_view()
def counters(request: HttpRequest, table: OblivionPage) -> HttpResponse:
    form = OblivionCountersForm(posted(request) if table.seat else None, table)
    if submit(request, form):
        return redirect(table.url(COUNTERS))
    offered = (
        form.board.actions if table.may_play and table.state.is_active(table.viewer.seat) else []
    )
    return _page(
        request,
        table,
        "counters",
        form=form,
        actions=[OblivionActionForm(None, table, action=each.action) for each in offered],
        charts=list(boards.counter_charts(table)),
        changes=latest_changes(table),
    )


@game_view("seat")
def take_action(request: HttpRequest, table: OblivionPage) -> HttpResponse:
    form = OblivionActionForm(
        posted(request), table, action=tidy_line(request.GET.get("action", ""))
    )
    return form_page(request, form, then=table.url(COUNTERS), tab="counters")


@game_view("seat")
def minor_edit(request: HttpRequest, table: OblivionPage, rule: int) -> HttpResponse:
    form = MinorEditForm(posted(request), table, rule=_cell_of(table, rule))
    return form_page(request, form, then=table.url(HIERARCHY), tab="hierarchy")


@game_view("seat")
def report(request: HttpRequest, table: OblivionPage) -> HttpResponse:
    form = ReportForm(posted(request), table)
    if submit(request, form):
        return redirect(threads_for(table.game, table.viewer).latest("pk"))
    return table.render(request, "pages/form_page.html", form=form, back=table.url(MEETINGS))


def on_the_floor(form: type[OblivionForm]) -> ViewFunction:
    @game_view("seat")
    def view(request: HttpRequest, table: OblivionPage, /, **fixed: object) -> HttpResponse:
        room = table.url("thread", f"meeting-{fixed['meeting']}")
        return form_page(request, form(posted(request), table, **fixed), then=room, tab="meetings")

    return view


def way_in(move: type[Move], label: str) -> ViewFunction:
    """Whoever opens a Meeting is taken into its room."""
    form = button_form(move, label)

    @game_view("seat")
    def view(request: HttpRequest, table: OblivionPage, meeting: int) -> HttpResponse:
        answer = form_page(
            request, form(posted(request), table, meeting=meeting), then=table.url(MEETINGS)
        )
        if answer.status_code == 302:  # the move was made
            opened = open_meeting_of(table.afresh().state, table.viewer.seat or "")
            if opened and opened.number == meeting:
                return redirect(table.url("thread", opened.room))
        return answer

    return makes(move, view)
