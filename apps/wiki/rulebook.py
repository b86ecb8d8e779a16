"""The shipped rule pages: Markdown templates whose figures come from the ruleset's own code."""

import re
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from django.template import Context, Engine

from apps.markup.render import RenderedPage, render_page

# Every ruleset has these, in `pages/`.
PAGES = {
    "how-to-play": "How to play",
    "how-to-run": "How to run it",
    "rules": "The full rules",
    "examples": "Worked examples",
    "glossary": "Glossary",
    "readings": "How this site reads the rules",
}
UNKNOWN = "UNKNOWN FIGURE"  # what a misspelt name prints, for a test to find
# A paragraph that stands for `facts["drawings"][name]`, which is HTML that Markdown would not pass.
DRAWING = re.compile(r"<p>\(drawing: (\w+)\)</p>")


def render_rule_page(folder: Path, slug: str, facts: Mapping[str, Any]) -> RenderedPage:
    engine = Engine(
        dirs=[str(folder)],
        string_if_invalid=f"{UNKNOWN} %s",
        builtins=["apps.wiki.templatetags.rule_pages"],
    )
    source = engine.get_template(f"{slug}.md").render(Context(dict(facts), autoescape=False))
    page = render_page(source, shipped=True)
    return replace(page, html=DRAWING.sub(lambda found: facts["drawings"][found[1]], page.html))
