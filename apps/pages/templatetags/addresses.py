"""Django's `url` tag, with the addresses kept. A story page has dozens, each slow to work out."""

from django import template
from django.template import defaulttags
from django.template.base import Parser, Token
from django.utils.html import escape

from apps.pages.page import address_of

register = template.Library()


class KeptAddress(defaulttags.URLNode):
    def render(self, context: template.Context) -> str:
        if self.kwargs or self.asvar:
            return super().render(context)
        parts = (str(each.resolve(context)) for each in self.args)
        return escape(address_of(self.view_name.resolve(context), *parts))


@register.tag
def url(parser: Parser, token: Token) -> KeptAddress:
    node = defaulttags.url(parser, token)
    return KeptAddress(node.view_name, node.args, node.kwargs, node.asvar)
