"""What a rule page's Markdown can use."""

from django import template

from apps.engine import text
from apps.engine.events import Card
from apps.markup.render import literal

register = template.Library()
register.filter("signed", text.signed)
register.filter("counted", text.counted)
register.filter("literal", literal)  # for anything that a host typed
register.filter("listed", lambda items: text.listed([str(item) for item in items]))


@register.filter
def shown(card: Card) -> str:
    """A result from the real rules, with its workings as tables."""
    blocks = [
        f"> **{literal(card.title)}.** {literal(card.verdict)}. {literal(' '.join(card.lines))}"
    ]
    for working in card.workings:
        rows = [f"| {literal(term.label)} | {term.figure} |" for term in working.terms]
        blocks.append(
            "\n".join([f"| {literal(working.label)} | {working.total:,} |", "|-|-|", *rows])
        )
    return "\n\n".join(blocks)
