from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from apps.accounts.models import User
from apps.accounts.requests import signed_in


@signed_in
def notices(request: HttpRequest, user: User) -> HttpResponse:
    mine = user.notices.select_related("game").defer("game__state").order_by("-pk")
    page = Paginator(mine, 50).get_page(request.GET.get("page"))
    user.notices.filter(pk__in=[notice.pk for notice in page if not notice.read]).update(read=True)
    return render(request, "notices/list.html", {"page": page})
