from allauth.account.forms import SignupForm
from allauth.account.models import EmailAddress
from allauth.account.utils import complete_signup
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.http import require_POST

from apps.accounts import invitations
from apps.accounts.forms import InvitationForm, ProfileForm
from apps.accounts.models import SiteInvitation, User
from apps.accounts.requests import posted, signed_in
from apps.accounts.setup import live_link


def setup(request: HttpRequest, token: str) -> HttpResponse:
    link = live_link(token, now=timezone.now())
    if not link.exists():
        return render(request, "accounts/setup_spent.html", status=404)
    form = SignupForm(posted(request))
    if form.is_valid() and form.account_already_exists:
        form.add_error("email", "An account already has this address.")
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    with transaction.atomic():
        deleted, _ = link.delete()
        if not deleted:  # another request used the link first
            raise Http404
        user = form.save(request)
        user.is_staff = user.is_superuser = True
        user.save()
    if settings.HAS_MAIL_SERVER:
        EmailAddress.objects.get(user=user).send_confirmation(request, signup=True)
    # Signed in unverified, so that a mistyped address or mail setting can still be put right.
    response: HttpResponse = complete_signup(request, user, "none", "/")
    return response


@signed_in
def profile(request: HttpRequest, user: User) -> HttpResponse:
    form = ProfileForm(posted(request), instance=user)
    if form.is_valid():
        form.save()
        messages.success(request, "Your profile is saved.")
        return redirect("profile")
    return render(request, "accounts/profile.html", {"form": form})


def _require_staff(user: User) -> None:
    if not user.is_staff:
        raise PermissionDenied("Only staff can invite people to the site. GMs invite to a game.")


@signed_in
def site_invitations(request: HttpRequest, user: User) -> HttpResponse:
    _require_staff(user)
    form = InvitationForm(posted(request))
    if form.is_valid():
        SiteInvitation.objects.create(note=form.cleaned_data["note"])
        return redirect("site_invitations")
    context = {"form": form, "invitations": SiteInvitation.objects.order_by("-pk")}
    return render(request, "accounts/invitations.html", context)


@require_POST
@signed_in
def revoke_invitation(request: HttpRequest, user: User, invitation_id: int) -> HttpResponse:
    _require_staff(user)
    SiteInvitation.objects.filter(pk=invitation_id).delete()
    messages.success(request, "That link no longer works.")
    return redirect("site_invitations")


def welcome(request: HttpRequest, token: str) -> HttpResponse:
    invitations.hold(request, get_object_or_404(SiteInvitation, token=token))
    return redirect("account_signup")
