"""A ruleset registers by being an installed app of this kind. The core never names one."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.apps import AppConfig, apps
from django.utils.module_loading import import_string

from apps.engine.audiences import Roster
from apps.engine.protocol import AnyRuleset

if TYPE_CHECKING:  # an app's config is loaded before any model can be
    from apps.games.models import Game


class RulesetApp(AppConfig):
    """Besides these, the app supplies `urls`, `forms.HouseRulesForm`, `rulebook.facts`, `pages/`,
    `examples/`, a `style.css` and three templates: `emblem.html`, `tabs.html` and `aside.html`.
    """

    rules: AnyRuleset
    slug: str  # in addresses
    genre: str  # "A crafting voyage"
    blurb: str
    credit: str  # whose game it was first
    anchors: type[StrEnum]  # the paragraphs of the full rules that the code links to
    when_parked = when_retired = ""  # what that does to a leaver's character
    live_rooms = False  # its rooms are for talking in real time, not for posts days apart

    @property
    def pages(self) -> Path:
        return Path(self.path, "pages")

    def sync(self, game: "Game", state: Any, roster: Roster) -> None:
        """Bring the app's own models in line with the state, inside the write that changed it."""

    def rule_facts(self, state: Any) -> dict[str, Any]:
        return dict(import_string(f"{self.name}.rulebook.facts")(state))

    @property
    def house_rules_form(self) -> Any:
        return import_string(f"{self.name}.forms.HouseRulesForm")

    @property
    def examples(self) -> list[Path]:
        return sorted(Path(self.path, "examples").glob("*.yaml"))

    def state_from(self, stored: dict[str, Any], version: int) -> Any:
        if version > self.rules.state_version:
            raise ValueError(f"This game was stored by a newer Turnhall (state version {version}).")
        for older in range(version, self.rules.state_version):
            stored = self.rules.upgrade(stored, version=older)
        return self.rules.state_type.model_validate(stored)


def installed_rulesets() -> list[RulesetApp]:
    return [app for app in apps.get_app_configs() if isinstance(app, RulesetApp)]


def ruleset_app(label: str) -> RulesetApp:
    app = apps.get_app_config(label)
    assert isinstance(app, RulesetApp)
    return app


def ruleset_by_slug(slug: str) -> RulesetApp | None:
    return next((app for app in installed_rulesets() if app.slug == slug), None)
