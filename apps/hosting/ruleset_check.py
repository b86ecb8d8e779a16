"""An incomplete ruleset is refused when the site starts."""

from collections.abc import Iterator
from importlib.util import find_spec

from django.core.exceptions import ImproperlyConfigured

from apps.engine.completeness import gaps_in
from apps.engine.text import listed
from apps.turns.rulesets import RulesetApp

NAMES = ("rules", "verbose_name", "slug", "genre", "blurb", "credit")
RULE_PAGES = ("how-to-play", "rules")  # every game's pages link to these


def _gaps(app: RulesetApp) -> Iterator[str]:
    yield from (name for name in NAMES if not hasattr(app, name))
    if hasattr(app, "rules"):
        yield from gaps_in(app.rules)
        if app.rules.house_rules_type.model_fields and not app.house_rules_form:
            yield "house_rules_form"
    if not find_spec(f"{app.name}.urls"):
        yield "urls.py"
    yield from (f"pages/{slug}.md" for slug in RULE_PAGES if slug not in app.page_titles)


def refuse_if_incomplete(app: RulesetApp) -> None:
    if gaps := list(_gaps(app)):
        raise ImproperlyConfigured(f"The ruleset {app.name} lacks {listed(gaps)}.")
