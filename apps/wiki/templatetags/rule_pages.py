"""What a rule page's Markdown can use."""

from django import template

from apps.engine import text, wording
from apps.engine.events import Card
from apps.engine.text import literal

register = template.Library()
register.filter("signed", text.signed)
register.filter("counted", text.counted)
register.filter("literal", literal)  # for anything that a host typed
register.filter("listed", lambda items: text.listed([str(item) for item in items]))


@register.filter
def shown(card: Card) -> str:
    """A result from the real rules, with its workings as tables. Seats go by their ids."""
    summary = " ".join([f"{card.verdict}." if card.verdict else "", *card.lines])
    blocks = [f"> **{_plain(card.title)}.** {_plain(summary)}"]
    for working in card.workings:
        rows = [f"| {_plain(term.label)} | {term.figure} |" for term in working.terms]
        blocks.append(
            "\n".join([f"| {_plain(working.label)} | {working.total:,} |", "|-|-|", *rows])
        )
    return "\n\n".join(blocks)


def _plain(words: str) -> str:
    return literal(wording.fill(words, name=str, time=str))
