"""Turning push on and off for a device, and what lets the site be installed on one."""

import re
from typing import Any

from allauth.account.signals import password_reset
from django.conf import settings
from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from apps.accounts.models import User
from apps.accounts.requests import signed_in
from apps.engine.text import tidy_line
from apps.notices import push
from apps.notices.models import Device

MOST_DEVICES = 20
THIS_DEVICE = "device"  # in the session
NOT_A_BROWSERS = "This site sends only to the push services of Chrome, Firefox, Safari and Edge."


@signed_in
def subscribe(request: HttpRequest, user: User) -> HttpResponse:
    """A GET gives the key that a browser subscribes with, and a POST takes its subscription."""
    if request.method != "POST":
        return JsonResponse({"key": push.public_key()})
    endpoint, keys = request.POST.get("endpoint", ""), ("p256dh", "auth")
    given = {name: request.POST.get(name, "")[:100] for name in keys}
    if not re.fullmatch(rf"(?:{settings.PUSH_SERVICES})/[!-~]{{1,1700}}", endpoint):
        return JsonResponse({"error": NOT_A_BROWSERS}, status=400)
    try:
        push.encrypted(b"A trial.", **given)
    except ValueError:
        return JsonResponse({"error": "The browser's keys cannot be read."}, status=400)
    if user.devices.exclude(endpoint=endpoint).count() >= MOST_DEVICES:
        return JsonResponse({"error": f"You have {MOST_DEVICES} devices. Remove one."}, status=400)
    # Whoever used this browser before gets nothing more on it.
    Device.objects.filter(endpoint=endpoint).exclude(user=user).delete()
    name = tidy_line(request.POST.get("name", ""))[:60] or "A browser"
    device, _ = user.devices.update_or_create(endpoint=endpoint, defaults=given | {"name": name})
    User.objects.filter(pk=user.pk).update(has_devices=True)
    request.session[THIS_DEVICE] = device.pk
    return JsonResponse({})


@require_POST
@signed_in
def remove(request: HttpRequest, user: User, device_id: int) -> HttpResponse:
    user.devices.filter(pk=device_id).delete()
    return redirect("notice_settings")


@receiver(user_logged_out)
def _stop_on_signing_out(request: HttpRequest, user: User | None, **_: Any) -> None:
    if user and user.pk:  # one who has just deleted their account has none
        user.devices.filter(pk=request.session.get(THIS_DEVICE, 0)).delete()


@receiver(password_reset)
def _stop_everywhere(user: User, **_: Any) -> None:
    """Whoever had the old password may have added one."""
    user.devices.all().delete()


def manifest(request: HttpRequest) -> HttpResponse:
    icons = [
        {"src": static(f"icon-{side}.png"), "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in (192, 512)
    ]
    about = {"id": "/", "name": "Turnhall", "start_url": "/", "display": "standalone"}
    looks = {"icons": icons, "background_color": "#f5f0e4", "theme_color": "#f5f0e4"}
    return JsonResponse(about | looks, content_type="application/manifest+json")


@never_cache
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, since a worker reaches only the pages below it."""
    return render(request, "notices/service_worker.js", content_type="text/javascript")


def offline(request: HttpRequest) -> HttpResponse:
    """The one page that a device stores, so it is drawn without the request."""
    return HttpResponse(render_to_string("notices/offline.html"))


urlpatterns = [
    path("devices/", subscribe, name="devices"),
    path("devices/<int:device_id>/remove/", remove, name="remove_device"),
    path("manifest.webmanifest", manifest, name="manifest"),
    path("service-worker.js", service_worker, name="service_worker"),
    path("offline/", offline, name="offline"),
]
