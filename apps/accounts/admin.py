from typing import Any, TypeVar

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from apps.accounts.models import User

RowT = TypeVar("RowT", bound=Model)


class ReadOnlyAdmin(admin.ModelAdmin[RowT]):
    """An admin page whose rows cannot be edited, but only changed by its actions."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: RowT | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: RowT | None = None) -> bool:
        return False


@admin.action(description="Suspend: sign them out, and keep them out", permissions=["change"])
def suspend(pages: admin.ModelAdmin[Any], request: HttpRequest, users: QuerySet[User]) -> None:
    count = users.filter(is_staff=False).update(is_active=False)
    pages.message_user(request, f"Accounts suspended: {count}. Staff are never suspended this way.")


@admin.action(description="Lift the suspension", permissions=["change"])
def reinstate(pages: admin.ModelAdmin[Any], request: HttpRequest, users: QuerySet[User]) -> None:
    pages.message_user(request, f"Accounts reinstated: {users.update(is_active=True)}.")


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin[User]):
    actions = (suspend, reinstate)
    list_display = ("username", "email", "is_active", "is_staff", "last_login")

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False  # it would leave their games waiting on an empty seat
