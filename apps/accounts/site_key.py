"""Checking that this process has the same secret key as the site in the database."""

from django.db import connection
from django.utils.crypto import salted_hmac

from apps.accounts.models import KeyMark


def _digest() -> str:
    return salted_hmac("the site's key", "", algorithm="sha256").hexdigest()


def mark_the_sites_key() -> None:
    KeyMark.objects.update_or_create(pk=1, defaults={"digest": _digest()})


def why_not_the_sites_key() -> str:
    # A backup can be taken before the start that adds the table.
    marked = KeyMark._meta.db_table in connection.introspection.table_names()
    if marked and KeyMark.objects.exclude(digest=_digest()).exists():
        return (
            "This is not the secret key that the site runs with. Use the web part's "
            "TURNHALL_DATA_DIR or TURNHALL_SECRET_KEY. If you changed it, start that part first."
        )
    return ""
