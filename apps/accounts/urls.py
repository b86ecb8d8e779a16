from django.urls import path

from apps.accounts import views

urlpatterns = [
    path("setup/<slug:token>/", views.setup, name="setup"),
    path("welcome/<slug:token>/", views.welcome, name="welcome"),
    path("accounts/profile/", views.profile, name="profile"),
    path("accounts/invitations/", views.site_invitations, name="site_invitations"),
    path(
        "accounts/invitations/<int:invitation_id>/revoke/",
        views.revoke_invitation,
        name="revoke_invitation",
    ),
]
