"""The count of unread notices, which heads every page."""

from django.db.models import IntegerField
from django.db.models.expressions import RawSQL

from apps.accounts.models import User


def unread_count(user: User | None) -> RawSQL:
    """A subquery for the count. As a query of its own, it took a tenth of a game page's time."""
    count = 'SELECT count(*) FROM notices_notice WHERE user_id = %s AND NOT "read"'
    return RawSQL(count, [user.pk if user else 0], output_field=IntegerField())
