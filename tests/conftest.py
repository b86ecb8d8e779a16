import gc
import os
from types import SimpleNamespace

import pytest
from django.core.cache import cache
from django.template import Template

from apps.engine.events import wrong_workings
from apps.turns.open_game import recorded
from tests.support.factories import UserFactory
from tests.support.visitor import Visitor


def pytest_collection_finish():
    """Pages make many short-lived objects, and each full collection would walk all of Django."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests of processes and browsers mostly wait."""
    return (os.cpu_count() or 1) + 1


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"In CI a skip is a failure. {report.longrepr[-1]}"
    return report


@pytest.fixture(autouse=True)
def _as_on_a_real_site(settings):
    # Django's test set-up swaps the mail backend, which here is the outbox under test.
    settings.EMAIL_BACKEND = "apps.notices.outbox.OutboxBackend"
    cache.clear()


@pytest.fixture(autouse=True)
def _no_ruleset_fails(request, caplog):
    """The site turns a ruleset's error into a refusal, which a test could take for a real one."""
    yield
    if not request.node.get_closest_marker("rules_fail"):
        for record in caplog.get_records("call"):
            if record.name == "apps.turns.failures":
                raise record.exc_info[1]


@pytest.fixture(autouse=True)
def _every_stored_state_is_sound(request):
    found = []

    def check(*, opened, step, **_):
        found.extend([*opened.rules.faults(opened.state), *wrong_workings(step.events)])

    recorded.connect(check)
    yield
    recorded.disconnect(check)
    assert found == [] or request.node.get_closest_marker("rules_fail")


@pytest.fixture
def cast(db):
    """The standing cast: a host, two players and an outsider."""
    names = ("host", "ada", "ben", "outsider")
    return SimpleNamespace(**{name: UserFactory(username=name) for name in names})


@pytest.fixture
def visit(db):
    """visit(user) browses as that user, without JavaScript."""
    return Visitor


@pytest.fixture(scope="session", autouse=True)
def _templates_unwatched(django_test_environment):
    """Django's test client copies the context of every template drawn. No test here reads them."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Template, "_render", lambda self, context: self.nodelist.render(context))
        yield
