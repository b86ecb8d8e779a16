"""Every page, as each seat, in states that random play has reached."""

import os
from itertools import islice

import pytest
from django.core.cache import cache

from apps.pages.page import GamePage
from apps.scenarios.simulation import Tally, opening, random_game, thrown_away
from apps.turns.rulesets import installed_rulesets
from tests.support.crawl import crawl
from tests.support.games import url
from tests.support.visitor import Visitor, squeezed

SEEDS = range(1, 1 + int(os.environ.get("SIMULATED_GAMES", "2")))
# A visitor to a private game is asked to sign in, and Discord's button leads off the site.
FORMS = "form[method=post]:not([action^='/accounts/discord/login/'])"
TYPED = "textarea[name], select[name], input[name]:not([type=hidden])"


def faults_on(page, pressed):
    """Send each form as it stands, by each of its buttons."""
    if page.status != 200:
        yield f"{page.url} is linked to, and answers {page.status}"
    for form in page.soup.select(FORMS):
        for button in form.select("button:not([type=button], [aria-hidden])"):
            shape = (form.get("action") or page.path, button.get("value"), squeezed(button.text))
            if shape in pressed:
                continue
            pressed.add(shape)
            cache.clear()
            with thrown_away():
                answer = page.send(button, {})
            # With nothing to fill in, there is nothing that could make it acceptable.
            if answer.status not in (200, 404) or (answer.errors and not form.select(TYPED)):
                yield f"{page.url}: “{shape[2]}” gives {answer.status} {answer.errors}"


@pytest.mark.crawl
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_no_page_fails_or_offers_a_button_that_can_only_be_refused(db, time_machine, app, seed):
    steps = random_game(app, opening(app, seed), Tally())
    *_, live = islice(steps, 20 + seed * 37 % 70)
    time_machine.move_to(live.now, tick=False)
    seated = [seat.user for seat in live.watcher.seats if seat.present and seat.user]
    faults = []
    for user in (*seated, None):
        visitor, pressed = Visitor(user), set()
        for page in list(crawl(visitor, url(live.game), within=url(live.game))):
            faults += [f"{user}: {fault}" for fault in faults_on(page, pressed)]
        table = GamePage(live.watcher.game, user)
        for duty in (each for each in table.agenda.my_duties if not each.optional):
            if not visitor.open(table.url(duty.page, *duty.parts)).soup.select("main form"):
                faults.append(f"{user}: “{duty.text}” leads to no form")
    assert not faults, "\n".join(faults)
