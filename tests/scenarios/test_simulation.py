"""A short simulation of each ruleset, and proof that each of its checks can fail."""

import io

import pytest

from apps.aglaia_crafting.rules.items import Drop
from apps.engine.amending import SettleCharacter
from apps.engine.events import Card, Event, Term, Working
from apps.games.models import Entry
from apps.scenarios import simulation
from apps.scenarios.format import read_scenario
from apps.scenarios.live_game import LiveGame
from apps.scenarios.report import play_files, simulate_games
from apps.scenarios.watching import Fault
from apps.turns import open_game
from apps.turns.rulesets import installed_rulesets, ruleset_app
from tests.support.site import Site


@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_a_few_random_games_run_clean(db, app):
    out = io.StringIO()
    assert simulate_games(app, range(1, 4), out=out, errors=out), out.getvalue()


def steal(self, state, context):
    state.storage.clear()
    return [Event(kind="drop", text="Gone.")]


def copy_the_words(self, state, context):
    state.creators[0].failed_item = self.text
    return [Event(kind="drop", text="Said.", prose=self.text)]


def add_up_wrongly(self, state, context):
    working = Working(label="Sum", terms=(Term(label="One", value=1),), total=2)
    return [Event(kind="drop", text="Sum.", cards=(Card(title="", workings=(working,)),))]


def leave_an_empty_lot(self, state, context):
    state.storage[0].count = 0
    return []


@pytest.mark.crawl
@pytest.mark.rules_fail
@pytest.mark.parametrize(
    ("check", "play"),
    [
        ("audit", steal),
        ("words", copy_the_words),
        ("workings", add_up_wrongly),
        ("soundness", leave_an_empty_lot),
        ("errors", lambda *_: 1 / 0),
    ],
)
def test_a_fault_is_printed_as_a_short_file_that_fails_when_played(
    db, monkeypatch, tmp_path, check, play
):
    monkeypatch.setattr(Drop, "play", play)
    monkeypatch.setattr(simulation, "MOST_REPLAYS", 30)
    out, errors, file = io.StringIO(), io.StringIO(), tmp_path / "fault.yaml"
    assert not simulate_games(ruleset_app("aglaia_crafting"), range(1, 9), out=out, errors=errors)
    file.write_text(out.getvalue())
    assert out.getvalue().startswith(f"# {check}: ")
    assert len(read_scenario(file).steps) < 6
    assert not play_files([file], out=out, errors=errors)
    assert f"{check}: " in errors.getvalue()


HANDED_OVER_IN_A_REOPENED_TURN = [
    {"by": "ada", "move": "create_creator", "name": "Mira", "type": "crafter"},
    {"by": "ben", "move": "create_creator", "name": "Tor", "type": "crafter"},
    {"by": "gm", "move": "start"},
    {"by": "ada", "move": "gather"},
    {"by": "gm", "move": "roll_turn"},
    {"by": "gm", "move": "post_turn"},
    {"by": "ben", "move": "leave"},
    {"by": "gm", "move": "settle_seat", "seat": "s2", "fate": "park"},
    {"by": "gm", "move": "settle_seat", "seat": "s2", "fate": "hand_over"},
    {"by": "eli", "move": "claim_seat", "link": "s2"},
    {"by": "gm", "move": "reopen_turn", "reason": "Typo"},
    {"by": "gm", "move": "post_turn"},
]


def refusals(steps, *, moving_in=False):
    app = ruleset_app("aglaia_crafting")
    setting = {"players": ["ada", "ben"], "moving_in": moving_in}
    with simulation.thrown_away():
        scenario = simulation.opening(app, 1).model_copy(update=setting)
        live = LiveGame(scenario, app, app.rules.house_rules_type())
        return [step for step in steps if live.take(step)]


@pytest.mark.parametrize(
    ("broken", "said"),
    [
        ((Entry, "maker", property(lambda entry: entry.actor)), "seats: .*did not make it"),
        ((SettleCharacter, "is_old_news", lambda *_: False), "seats: .*somebody is playing it"),
        ((open_game, "CHANGED_BY_PLAY", ("state", "last_entry")), "soundness: .*not saved"),
    ],
)
def test_a_fault_in_the_sites_own_bookkeeping_is_caught(db, monkeypatch, broken, said):
    assert refusals(HANDED_OVER_IN_A_REOPENED_TURN) == []
    monkeypatch.setattr(*broken)
    with pytest.raises(Fault, match=said):
        refusals(HANDED_OVER_IN_A_REOPENED_TURN)


def test_house_rules_that_would_miss_the_first_turn_are_caught(db, monkeypatch):
    steps = [{"by": "gm", "move": "change_house_rules", "house_rules": {"turns_per_world": 2}}]
    assert refusals(steps, moving_in=True) == []
    rules = type(ruleset_app("aglaia_crafting").rules)
    monkeypatch.setattr(rules, "adopt_house_rules", lambda _, state: state)
    with pytest.raises(Fault, match="moving_in: "):
        refusals(steps, moving_in=True)


@pytest.mark.installed
def test_the_command_reports_each_move_and_leaves_the_site_alone(tmp_path):
    site = Site(tmp_path)
    done, unknown = site.run("simulate", "aglaia", "--games", "1"), site.run("simulate", "chess")
    assert (done.returncode, "gather" in done.stdout, "1 game" in done.stdout) == (0, True, True)
    assert (unknown.returncode, "Try: aglaia_crafting" in unknown.stderr) == (1, True)
    assert not (tmp_path / "data").exists()
