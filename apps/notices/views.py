from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from apps.accounts.models import User
from apps.accounts.requests import query_number, signed_in
from apps.games.models import Seat
from apps.games.read_marks import if_it_can_be_stored
from apps.notices.sending import mark_followed
from apps.notices.unsubscribing import read_link


@signed_in
def notices(request: HttpRequest, user: User) -> HttpResponse:
    mine = user.notices.select_related("game").defer("game__state").order_by("-pk")
    page = Paginator(mine, 50).get_page(request.GET.get("page"))
    with if_it_can_be_stored():
        user.notices.filter(pk__in=[each.pk for each in page if not each.read]).update(read=True)
    return render(request, "notices/list.html", {"page": page})


@signed_in
def open_notice(request: HttpRequest, user: User, notice_id: int) -> HttpResponse:
    notice = get_object_or_404(user.notices, pk=notice_id)
    mark_followed(user, notice.link)
    return redirect(notice.link)


@require_POST
@signed_in
def mark_read(request: HttpRequest, user: User) -> HttpResponse:
    """Mark notices read, but only up to the newest that was on the page."""
    user.notices.filter(read=False, pk__lte=query_number(request, "up_to") or 0).update(read=True)
    return redirect("front")


@csrf_exempt  # mail programs send it with no cookie, and the signature is the proof
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """Stop the mail on a POST. A GET only asks, since mail scanners open every link."""
    ids = read_link(token)
    if ids is None:
        raise Http404
    user = get_object_or_404(User, pk=ids[0])
    seats = user.seats.filter(game=ids[1])
    seat, done = seats.select_related("game").first(), request.method == "POST"
    if done and seat:
        seats.update(mail=Seat.Mail.OFF)
    elif done:
        User.objects.filter(pk=user.pk).update(wants_mail=False)
    return render(request, "notices/unsubscribe.html", {"seat": seat, "done": done})
