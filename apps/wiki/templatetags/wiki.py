from django import template
from django.utils.safestring import SafeString

from apps.engine.text import fold
from apps.wiki.access import WikiAccess
from apps.wiki.models import Page, Revision

register = template.Library()


@register.simple_tag(takes_context=True)
def wiki_url(context: template.Context, name: str, *parts: object) -> str:
    wiki: WikiAccess = context["wiki"]
    return wiki.url(name, *parts)


@register.filter
def linked(stored: str, wiki: WikiAccess) -> SafeString:
    return wiki.linked(stored)


@register.filter
def author(revision: Revision, wiki: WikiAccess) -> str:
    return wiki.author(revision)


@register.filter
def drawn(page: Page, wiki: WikiAccess) -> SafeString:
    return wiki.html_of(page)


@register.filter
def is_worth_a_link(title: str, wiki: WikiAccess) -> bool:
    """Whether this reader has such a page, or could write it."""
    return wiki.is_member or fold(title) in wiki.page_ids
