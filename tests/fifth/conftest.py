import runpy
from types import ModuleType

import pytest

from tests.support.site import ROOT


@pytest.fixture
def install(settings):
    def install(ruleset):
        settings.RULESETS = [*settings.RULESETS, ruleset]
        settings.INSTALLED_APPS = [*settings.INSTALLED_APPS, ruleset]
        settings.ROOT_URLCONF = ModuleType("urls")
        vars(settings.ROOT_URLCONF).update(runpy.run_path(ROOT / "config/urls.py"))

    return install
