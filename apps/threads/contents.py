"""A long thread as a book: its chapters, its months, and the way to a page or a date."""

from datetime import date, datetime, time

from django import forms
from django.core.paginator import Paginator
from django.db.models import Count
from django.db.models.functions import TruncMonth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import path
from django.utils import timezone

from apps.accounts.fields import DayField, WholeNumberField
from apps.pages.access import game_view
from apps.pages.page import GamePage
from apps.posts.models import STORY, TALK
from apps.posts.reading import ORDER, address_in_its_thread, page_with, posts_in
from apps.threads.reading import thread_among

CHAPTERS_ON_A_PAGE = 200
EARLIEST = date(1970, 1, 2)


class JumpForm(forms.Form):
    date = DayField(label="A date")
    number = WholeNumberField(label="Or a page", min_value=1, required=False)


@game_view()
def contents(request: HttpRequest, table: GamePage, slug: str) -> HttpResponse:
    threads = list(table.reading.threads)
    thread = thread_among(threads, slug)
    posts = posts_in(thread, table.viewer).order_by(*ORDER)
    form = JumpForm(request.GET if "date" in request.GET else None)
    if form.is_valid() and (day := form.cleaned_data["date"]):
        midnight = datetime.combine(max(day, EARLIEST), time(), timezone.get_current_timezone())
        post = posts.filter(at__gte=midnight).first()
        return redirect(
            address_in_its_thread(post, posts) if post else f"{thread.get_absolute_url()}#latest"
        )
    if form.is_valid() and (number := form.cleaned_data["number"]):
        return redirect(f"{thread.get_absolute_url()}?page={number}")
    by_month = posts.order_by().values(month=TruncMonth("at")).annotate(posts=Count("pk"))
    months = list(by_month.order_by("month"))
    chapters = Paginator(posts.filter(headline=True, entry__void=False), CHAPTERS_ON_A_PAGE)
    return table.render(
        request,
        "threads/contents.html",
        tab=thread.tab or (STORY if slug == STORY else TALK),
        of=thread,
        form=form,
        page=chapters.get_page(request.GET.get("page")),
        months=months,
        pages=page_with(sum(month["posts"] for month in months) - 1),
        rooms=[t for t in threads if t.tab]
        if slug == STORY
        else table.reading.discussions.values()
        if slug == TALK
        else (),
    )


urlpatterns = [path("threads/<slug:slug>/contents/", contents, name="contents")]
