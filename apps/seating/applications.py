"""The talk about an application for a seat, and the GMs' answer. `joining` makes one."""

from collections.abc import Iterable
from typing import Annotated

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path, reverse
from django.utils.text import slugify
from pydantic import Field

from apps.accounts.fields import MarkupField
from apps.accounts.models import User
from apps.accounts.requests import posted, signed_in
from apps.engine.audiences import GMS, SeatId, only
from apps.engine.context import Context
from apps.engine.events import Event, Notify, Refusal
from apps.engine.moves import RowId
from apps.engine.text import Line, Prose
from apps.games.access import audience_column, free_seats, games_run
from apps.games.models import Remark, SeatRequest
from apps.markup.render import render_stored
from apps.notices.sending import NewNotice, mark_stale, notify
from apps.pages.fields import reason_field
from apps.pages.form_pages import table_view
from apps.pages.move_form import TableForm
from apps.pages.page import GamePage
from apps.pages.submitting import submit
from apps.posts.models import Post
from apps.posts.writing import Written, store
from apps.seating.sitting import sit_down
from apps.turns.open_game import OpenGame
from apps.turns.table_move import TableMove

LONGEST_APPLICATION = 5000


class WithdrawRequest(TableMove):
    needs = "user"

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        opened.game.seat_requests.filter(user=opened.acting_user).delete()
        return ()


class Answer(TableMove):
    application: RowId

    def answered(self, opened: OpenGame) -> SeatRequest:
        request = opened.game.seat_requests.filter(pk=self.application).first()
        if request is None:
            raise Refusal("That application has been answered or withdrawn already.")
        return request

    def close(self, opened: OpenGame) -> SeatRequest:
        mark_stale(opened.game, reverse("application", args=[opened.game.pk, self.application]))
        return self.answered(opened)


def application_slug(seat: SeatId) -> str:
    return f"application-{slugify(seat)}"


def _keep_talk(opened: OpenGame, seat: SeatId, request: SeatRequest, remarks: list[Remark]) -> None:
    said = [Remark(text=request.message, at=request.made_at), *remarks]
    if said := [each for each in said if each.text]:
        thread, _ = opened.game.threads.get_or_create(
            slug=application_slug(seat),
            defaults={
                "title": f"{request.user.username}'s application",
                "in_character": False,
                "audience": audience_column(GMS | only(seat)),
                "watchers": [seat, *(each.key for each in opened.directory.among(GMS))],
            },
        )
        posts = [
            Post(
                thread=thread,
                seat=each.seat or seat,
                in_character=False,
                source=each.text,
                html=render_stored(each.text),
                at=each.at,
            )
            for each in said
        ]
        store([Written(post, post.body) for post in posts])


class SayToApplicant(Answer):
    """Add to the talk about an application, as a GM or as the applicant."""

    needs = "user"
    text: Annotated[Prose, Field(min_length=1, max_length=LONGEST_APPLICATION)]

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        request, by_gm = self.answered(opened), context.by_gm
        if not (by_gm or request.user == opened.acting_user):
            raise Refusal("That application is not yours.")
        request.remarks.create(seat=context.actor or "", text=self.text, at=opened.now)
        if by_gm:
            link = reverse("application", args=[opened.game.pk, request.pk])
            notify(
                opened.game,
                [NewNotice(request.user, "A GM has written about your application.", link)],
                now=opened.now,
            )
        else:
            text = f"{request.user.username} has written about their application."
            opened.notices.tell(Notify(GMS, text, "application", (request.pk,)))
        return ()


class Admit(Answer):
    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        game, request = opened.game, self.close(opened)
        user, remarks = request.user, list(request.remarks.all())
        if not (
            free_seats(game, opened.seats)
            or any(s.takes_a_place for s in opened.seats if s.user == user)
        ):
            raise Refusal("Every seat is taken. Add one in the game's settings first.")
        events = list(sit_down(opened, user))
        key = next(each.key for each in opened.directory.present if each.user == user)
        _keep_talk(opened, key, request, remarks)
        opened.notices.tell(Notify(only(key), "Your application is accepted. Your seat is ready."))
        return events


class Decline(Answer):
    reason: Line = ""

    def play(self, opened: OpenGame, context: Context) -> Iterable[Event]:
        request = self.close(opened)
        text = f"Your application was declined. {self.reason}".strip()
        notify(opened.game, [NewNotice(request.user, text, reverse("browse"))], now=opened.now)
        request.delete()
        return ()


class WithdrawRequestForm(TableForm):
    move, done = WithdrawRequest, "Your application is withdrawn."


class RemarkForm(TableForm):
    move, button = SayToApplicant, "Send"
    text = MarkupField(label="Your reply", max_length=LONGEST_APPLICATION, rows=3)


class AdmitForm(TableForm):
    move, heading, button, done = Admit, "Admit an applicant", "Admit", "They have a seat."


class DeclineForm(TableForm):
    move, heading, button = Decline, "Decline an application", "Decline"
    done = "The applicant has been told."
    reason = reason_field(required=False, help_text="Only the applicant will see it.")


@signed_in
def application(request: HttpRequest, user: User, game_id: int, application: int) -> HttpResponse:
    """An application's page, for the game's GMs and for the applicant, who may not see the game."""
    asked = SeatRequest.objects.filter(Q(user=user) | Q(game__in=games_run(user)))
    found = asked.filter(pk=application, game=game_id).first()
    if found is None:  # an old notice leads here, after the answer
        return redirect("story", game_id)
    table = GamePage(found.game, user)
    form = RemarkForm(posted(request), table, application=found.pk)
    if submit(request, form):
        return redirect(request.path)
    return table.render(request, "seating/application.html", form=form, application=found)


urlpatterns = [
    path("applications/<int:application>/", application, name="application"),
    path("applications/<int:application>/admit/", table_view(AdmitForm), name="admit"),
    path("applications/<int:application>/decline/", table_view(DeclineForm), name="decline"),
]
