"""schemathesis makes requests from the API's own description, well formed and not."""

import pytest
import schemathesis
from django.core.handlers.wsgi import WSGIHandler
from hypothesis import HealthCheck, Phase, given, settings
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from apps.api.describing import ANY_GAME, description
from apps.api.tokens import make_token
from apps.games.models import Game
from apps.scenarios.format import read_scenario
from apps.scenarios.playing import play
from apps.turns.rulesets import installed_rulesets

CHECKS = [not_a_server_error, status_code_conformance, response_schema_conformance]


@pytest.mark.crawl
@pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)
def test_no_request_gets_a_500_or_an_answer_that_is_not_described(app, cast, transactional_db):
    game = play(read_scenario(app.examples[0]), owner=cast.host)
    token, seats = (
        make_token(cast.host, may_move=True),
        list(game.seats.values_list("key", flat=True)),
    )
    schema, statuses = schemathesis.openapi.from_dict(description()), []
    schema.app = WSGIHandler()
    wanted = {app.verbose_name, *[ANY_GAME] * (app is installed_rulesets()[0])}
    for operation in (each.ok() for each in schema.get_all_operations()):
        if not wanted & {*(operation.tags or wanted)}:
            continue
        for mode in schemathesis.GenerationMode:

            @given(operation.as_strategy(generation_mode=mode))
            @settings(
                max_examples=6,
                derandomize=True,
                database=None,
                deadline=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            def call(case):
                if "game_id" in (case.path_parameters or {}):
                    case.path_parameters["game_id"], case.query = game.pk, case.query or {}
                    case.query["seat"] = seats[len(statuses) % 2]
                (case.headers or {}).pop("Turn", None)
                headers = {"Authorization": f"Bearer {token}", "Host": "localhost"}
                response = case.call(headers=headers | {"Idempotency-Key": str(len(statuses))})
                statuses.append(response.status_code)
                case.validate_response(response, checks=CHECKS)
                Game.objects.update(finished_at=None)

            call()
    assert {200, 400, 422} <= set(statuses)
