from typing import Any

from django.conf import settings
from django.http import HttpRequest

from apps.accounts.models import User


def site(request: HttpRequest) -> dict[str, Any]:
    user = getattr(request, "user", None)  # absent if the request was turned away very early

    def unread_notices() -> int:
        return user.notices.filter(read=False).count() if isinstance(user, User) else 0

    return {
        "unread_notices": unread_notices,
        "has_mail_server": settings.HAS_MAIL_SERVER,
        "has_discord": bool(settings.DISCORD_APP),
        "site_is_public": settings.IS_PUBLIC,
    }
