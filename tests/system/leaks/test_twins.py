"""A secret leaves no mark: whatever its words, dice or size, an outsider gets the very same."""

import re
from difflib import unified_diff
from unittest.mock import patch

import pytest
from allauth.socialaccount.models import SocialAccount
from django.core.cache import cache
from django.urls import reverse
from django.utils import timezone

from apps.api.tokens import make_token
from apps.games.models import Game
from apps.notices import push
from apps.notices.models import Dispatch, Letter
from apps.scenarios.simulation import thrown_away
from apps.turns.rulesets import installed_rulesets
from tests.support.factories import GameFactory, UserFactory
from tests.support.visitor import Visitor
from tests.system.leaks.addresses import addresses
from tests.system.leaks.twins import START, Twin, start_ids_at

VIEWERS = {
    "rival": "cy",
    "visitor": None,
    "leaver": "dee",
    "successor": "eli",
    "playing-gm": "host",
}
RANDOM = re.compile(
    r'(name="(?:csrfmiddlewaretoken|key)" value="|stamp=|/seat/|/unsubscribe/)[\w:-]+'
)


def everything_for(user, token, places):
    client, found = Visitor(user).client, {}
    for address in sorted(places):
        answer = client.get(address, headers={"Authorization": f"Bearer {token}"})
        body = answer.getvalue().decode(errors="ignore")
        found[address] = f"{answer.status_code} {answer.get('Location', '')}\n{body}"
    found["webhook"] = str(list(Dispatch.objects.order_by("pk").values_list("text")))
    if user:
        letters = Letter.objects.filter(to=user.email).order_by("pk")
        found["mail"] = "\n".join(map(str, letters.values_list("subject", "body", "made_at")))
        found["feed"] = client.get(reverse("calendar", args=[user.calendar_token])).text
        assert "VCALENDAR" in found["feed"]
    return {place: RANDOM.sub(r"\1", text) for place, text in found.items()}


@pytest.mark.crawl
@pytest.mark.parametrize("viewer", VIEWERS.values(), ids=VIEWERS)
@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_twin_games_look_the_same_from_outside(db, time_machine, app, viewer):
    time_machine.move_to(START, tick=False)
    start_ids_at(1)  # PostgreSQL's sequences outlast the test that last set them
    names = ("host", "ada", "ben", "cy", "dee", "fox", "eli")
    people = {name: UserFactory(username=name, calendar_token=name * 12) for name in names}
    players = [people[name] for name in names[1:-1]]
    game = GameFactory(host=people["host"], players=players, ruleset=app.label, is_public=True)
    Game.objects.update(discord="1/x", is_followed=True)
    token, _ = make_token(people.get(viewer) or UserFactory()), push.public_key()
    game.followers.create(user=people["dee"])  # who is told of the story, once they have left
    game.seats.update(wants_ping=True)
    for user in people.values():
        SocialAccount.objects.create(user=user, provider="discord", uid=str(user.pk))
    game.threads.update(watchers=list(game.seats.values_list("key", flat=True)))

    def played(look, *, second):
        cache.clear()
        with (
            thrown_away(),
            patch("apps.threads.posting.secrets.token_hex", lambda _: str(timezone.now().minute)),
        ):
            Twin(game, people, viewer, time_machine, second=second).play()
            return look()

    # Each twin is asked for all that either has, so that a 404 has to match a 404.
    places = {*played(lambda: list(addresses(game)), second=True)}

    def look():
        places.update(addresses(game))
        return everything_for(people.get(viewer), token, places)

    first, second = played(look, second=False), played(look, second=True)
    for place, text in first.items():
        difference = unified_diff(text.splitlines(), second[place].splitlines(), n=0)
        assert not (lines := list(difference)), "\n".join([place, *lines[:12]])
