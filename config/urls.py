from allauth.account.decorators import secure_admin_login
from django.conf import settings
from django.contrib import admin
from django.urls import include, path

from apps.pages.storyteller import storyteller_site
from apps.turns.rulesets import installed_rulesets

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
admin.site.site_header = admin.site.site_title = "Turnhall admin"

urlpatterns = [
    path("", include("apps.home.urls")),
    path("", include("apps.accounts.urls")),
    path("", include("apps.notices.urls")),
    *(path("", include(f"{app}.urls")) for app in settings.FEATURES),
    path("", include("apps.importing.urls")),
    path("", include("apps.api.urls")),
    path("wiki/", include("apps.wiki.urls")),
    path("accounts/", include("allauth.urls")),
    path("admin/", admin.site.urls),
    path("storyteller/", storyteller_site.urls),
    *(
        path(f"games/<int:game_id>/{app.slug}/", include((f"{app.name}.urls", app.label)))
        for app in installed_rulesets()
    ),
]

handler403 = "apps.home.errors.forbidden"
handler404 = "apps.home.errors.not_found"
