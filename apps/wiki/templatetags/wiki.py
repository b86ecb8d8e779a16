from django import template
from django.utils.safestring import SafeString

from apps.wiki.models import Revision
from apps.wiki.shelf import Shelf

register = template.Library()


@register.simple_tag(takes_context=True)
def wiki_url(context: template.Context, name: str, *parts: object) -> str:
    shelf: Shelf = context["shelf"]
    return shelf.url(name, *parts)


@register.filter
def linked(stored: str, shelf: Shelf) -> SafeString:
    return shelf.linked(stored)


@register.filter
def author(revision: Revision, shelf: Shelf) -> str:
    return shelf.author(revision)
