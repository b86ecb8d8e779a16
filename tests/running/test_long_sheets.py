"""Play can make a list of any length, and correcting one row leaves the rest."""

import pytest

from apps.aglaia_crafting.rules.holds import new_lot
from apps.engine.events import Refusal
from apps.games.models import Game
from apps.pages.page import GamePage
from tests.support.games import do, url, voyage


def storage(game):
    game.refresh_from_db()
    return {lot.name: lot.count for lot in GamePage(game, None).state.storage}


def stocked(cast, lots):
    game = voyage(cast)
    made = (new_lot(name=f"ore {n}", count=1, influence=n, crafted=False) for n in range(lots))
    state = game.state | {"storage": [lot.model_dump(mode="json") for lot in made]}
    Game.objects.filter(pk=game.pk).update(state=state)
    return game


@pytest.mark.parametrize(("lots", "page"), [(115, 1), (115, 2), (1200, 7)])
def test_one_count_is_corrected_and_every_other_lot_stays(cast, visit, lots, page):
    game = stocked(cast, lots)
    before, form = storage(game), visit(cast.host).open(url(game, f"sheets/storage/?page={page}"))
    name = form.value("lots.3.name")
    assert name == f"ore {100 * (page - 1) + 3}"
    form.correct({"lots.3.count": "7"}, reason="Miscounted.")
    assert storage(game) == before | {name: 7}


def test_the_later_rows_are_a_link_away_and_can_be_dropped_and_added_to(cast, visit):
    game = stocked(cast, 115)
    before, form = storage(game), visit(cast.host).open(url(game, "sheets/storage/"))
    assert "rows 1 to 100 of 115" in form.text
    form.click("Later rows").correct({"lots.0.name": "", "lots.15.name": "salt"}, reason="Found.")
    del before["ore 100"]
    assert storage(game) == before | {"salt": 1}


def test_too_many_new_rows_are_refused_and_not_cut(cast):
    game, rows = voyage(cast), [{"name": f"ore {n}"} for n in range(150)]
    with pytest.raises(Refusal, match="add 100 at a time"):
        do(game, "gm", "amend", sheet="storage", values={"lots": rows}, reason="Moving in.")


@pytest.mark.parametrize("also_that_row", [False, True])
def test_a_page_sent_after_the_list_has_shifted_changes_only_its_own_row(
    cast, visit, also_that_row
):
    game = stocked(cast, 117)
    page = visit(cast.host).open(url(game, "sheets/storage/?page=2"))
    for item in ("ore 3", *(["ore 101"] if also_that_row else [])):
        do(game, "gm", "remove_item", holder="storage", item=item, reason="Spoilt")
    wanted = storage(game) | {"ore 101": 7}
    page = page.press("Show the effect", {"lots.1.count": "7"}, reason="Miscounted")
    if also_that_row:
        assert "changed after you opened this" in page.errors
        page = page.press("Show the effect")
    page.press("Confirm")
    assert storage(game) == wanted
