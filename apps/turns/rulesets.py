"""The installed rulesets. The core finds them by the settings, and never names one."""

from enum import StrEnum
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from typing import Any

from django.apps import AppConfig, apps
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured
from pydantic import BaseModel

from apps.engine.audiences import Roster
from apps.engine.protocol import AnyRuleset, Ruleset
from apps.engine.stand_in import StandIn
from apps.games import journal
from apps.games.models import Game
from apps.wiki.rulebook import PAGES


class RulesetApp:
    """What the site needs of a ruleset besides its rules. Its `app.py` holds one subclass."""

    rules: AnyRuleset
    verbose_name: str
    slug: str  # in addresses
    genre: str  # "A crafting voyage"
    blurb: str
    credit: str  # whose game it was first
    anchors: type[StrEnum] = StrEnum  # the paragraphs of the full rules that the code links to
    house_rules_form: Any = None  # a `HouseRulesForm`, if there are any house rules
    when_parked = when_retired = ""  # what that does to a leaver's character
    live_rooms = False  # its rooms are for talking in real time, not for posts days apart

    def __init__(self, config: AppConfig) -> None:
        self.name, self.label, self.folder = config.name, config.label, Path(config.path)

    def standing_in(self) -> "RulesetApp":
        """The same app with rules that do nothing, for a game in which its own are failing."""
        app = RulesetApp(apps.get_app_config(self.label))
        for name in ("verbose_name", "slug", "genre", "blurb", "credit"):
            setattr(app, name, getattr(self, name))
        app.rules = StandIn(self.rules)
        return app

    @property
    def stands_in(self) -> bool:
        return isinstance(self.rules, StandIn)

    def rule_facts(self, state: Any) -> dict[str, Any]:
        """The figures that its rule pages print."""
        return {}

    def whole_view(self, table: Any) -> BaseModel:
        """The view of this `GamePage` for a download, with whatever has left the state."""
        view: BaseModel = table.view
        return view

    def sync(self, game: Game, state: Any, roster: Roster) -> None:
        """Bring the app's own models in line with the state, inside the write that changed it."""

    @property
    def pages(self) -> Path:
        return self.folder / "pages"

    @cached_property
    def page_titles(self) -> dict[str, str]:
        """The titles of the rule pages that this ruleset has, by their slugs."""
        return {slug: name for slug, name in PAGES.items() if (self.pages / f"{slug}.md").exists()}

    @cached_property
    def stylesheet(self) -> str:
        """The path of this ruleset's `style.css` among the static files, or "" if it has none."""
        path = f"{self.label}/style.css"
        return path if finders.find(path) else ""

    @property
    def css_class(self) -> str:
        """Only one that has styles of its own gets a class, which could be one of the site's."""
        return self.slug if self.stylesheet else ""

    @property
    def has_clock(self) -> bool:
        return self.stands_in or type(self.rules).deadlines is not Ruleset.deadlines

    @property
    def examples(self) -> list[Path]:
        return sorted((self.folder / "examples").glob("*.yaml"))

    def state_from(self, stored: dict[str, Any], version: int) -> Any:
        if version > self.rules.state_version:
            raise ValueError(f"This game was stored by a newer Turnhall (state version {version}).")
        for older in range(version, self.rules.state_version):
            stored = self.rules.upgrade(stored, version=older)
        return self.rules.state_type.model_validate(stored)

    def state_after(self, game: Game, number: int) -> Any:
        """The state as the journal entry of this number left it."""
        return self.state_from(*journal.state_after(game, number))


@cache
def _load(package: str) -> RulesetApp:
    module = import_module(f"{package}.app")
    kinds = [each for each in RulesetApp.__subclasses__() if each.__module__ == module.__name__]
    if len(kinds) != 1:
        raise ImproperlyConfigured(f"{module.__name__} has to hold one subclass of RulesetApp.")
    config = next(each for each in apps.get_app_configs() if each.name == package)
    return kinds[0](config)


def installed_rulesets() -> list[RulesetApp]:
    return [_load(package) for package in settings.RULESETS]


def ruleset_app(label: str) -> RulesetApp:
    return {app.label: app for app in installed_rulesets()}[label]


def ruleset_by_slug(slug: str) -> RulesetApp | None:
    return next((app for app in installed_rulesets() if app.slug == slug), None)
