import random

import pytest

from apps.engine.audiences import GMS
from apps.engine.passages import cut_out
from apps.games.models import Game
from apps.wiki.passages import Passage, moved, woven
from tests.support.games import do, url, voyage

TOWER = (
    "The tower is old. [private=ben]zqben[/private]\n\nIts door is oak.\n\n[private]zqgm[/private]"
)


@pytest.fixture
def tower(cast, visit):
    game = voyage(cast)
    page = visit(cast.host).open(url(game, "wiki/new/")).press("Save", title="Tower", source=TOWER)
    return game, page.path


def everything(visitor, game, path):
    history = visitor.open(f"{path}history/")
    pages = [visitor.open(each) for each in (path, f"{path}edit/", url(game, "data.json"))]
    pages += [history, history.click("Changes"), visitor.open(url(game, "search/?q=zqb"))]
    return " ".join(page.html for page in pages)


def test_each_reader_gets_only_their_own(tower, cast, visit):
    seen = {who: everything(visit(getattr(cast, who)), *tower) for who in ("ada", "ben", "host")}
    found = {
        who: [word for word in ("zqben", "zqgm") if word in html] for who, html in seen.items()
    }
    assert found == {"ada": [], "ben": ["zqben"], "host": ["zqben", "zqgm"]}
    assert "Private: host and you" in visit(cast.ben).open(tower[1]).text


def test_an_edit_keeps_the_passages_that_its_writer_cannot_see(tower, cast, visit):
    form = visit(cast.ada).open(f"{tower[1]}edit/")
    assert form.value("source") == "The tower is old.\n\nIts door is oak."
    form.press("Save", source="A hill.\n\nThe tower is old. It leans.\n\nIts door is iron.")
    assert visit(cast.host).open(f"{tower[1]}edit/").value("source") == (
        "A hill.\n\nThe tower is old. [private=host, ben]zqben[/private] It leans.\n\n"
        "Its door is iron.\n\n[private=GM]zqgm[/private]"
    )


def test_a_change_to_a_passage_is_in_no_outsiders_history(tower, cast, visit):
    form = visit(cast.ben).open(f"{tower[1]}edit/")
    form.press("Save", source=form.value("source").replace("zqben", "Mine"), summary="zqsummary")
    told = [
        "zqsummary" in visit(who).open(url(tower[0], "wiki/changes/")).text
        for who in (cast.ada, cast.ben, cast.host)
    ]
    assert told == [False, True, True]


def test_a_successor_does_not_inherit_them(tower, cast, visit):
    game, path = tower
    do(game, "s2", "leave")
    do(game, "gm", "settle_seat", seat="s2", fate="hand_over")
    heir = visit(cast.outsider)
    heir.open(f"/seat/{game.seats.get(key='s2').claim.token}/").press("This is my seat")
    assert "zqben" not in everything(heir, game, path)
    assert "The tower is old" in heir.open(path).text


def test_the_sites_wiki_has_none(cast, visit):
    page = visit(cast.ada).open("/wiki/new/").press("Save", title="T", source=TOWER)
    assert "hides nothing here" in page.errors


def test_showing_passages_to_an_editor_changes_nothing_for_anyone_else():
    chance = random.Random(0)
    pieces = ["word", "more", " ", " ", "\n", "\n\n", "[private]x[/private]"]
    for _ in range(500):
        source, cuts = cut_out("".join(chance.choices(pieces, k=9)))
        passages = [Passage(at=c.at, lead=c.lead, text="x", audience=GMS) for c in cuts]
        shown = [each for each in passages if chance.random() < 0.7]
        assert cut_out(woven(source, shown, lambda *_: "[private]x[/private]"))[0] == source
        assert moved(passages, old=source, new=source) == passages


def test_a_title_can_hold_a_number_sign(cast, visit):
    game, ada = voyage(cast), visit(cast.ada)
    for title in ("Rule", "Rule #5"):
        ada.open(url(game, "wiki/new/")).press("Save", title=title, source=f"On {title}.")
    do(game, "s1", "speak", text="[[Rule #5]] and [[Rule#Uses]]")
    assert "On Rule #5." in ada.open(url(game)).click("Rule #5").text
    assert "On Rule." in ada.open(url(game)).click("Rule#Uses").text


@pytest.mark.parametrize(
    ("hider", "sealed"), [("ada", True), ("host", True), ("ben", False)], ids=str
)
def test_words_made_private_leave_the_history_if_their_writer_or_a_gm_does_it(
    tower, cast, visit, hider, sealed
):
    game, path = tower

    def edit(who, old, new):
        form = visit(getattr(cast, who)).open(f"{path}edit/")
        form.press("Save", source=form.value("source").replace(old, new))

    def versions():
        reader = visit(cast.outsider)
        pages = (f"{path}history/{each.pk}/" for each in game.pages.get().revisions.order_by("pk"))
        return [page.html for page in map(reader.open, pages) if page.status == 200]

    Game.objects.update(is_public=True)
    edit("ada", "oak.", "oak. The key is zqoops.")
    edit("ben", "old.", "very old.")
    edit(hider, "The key is zqoops.", "[private]The key is zqoops.[/private]")
    assert ["zqoops" in html for html in versions()] == (
        [False, False] if sealed else [False, True, True, True]
    )


def test_removing_words_that_match_an_unseen_passage_seals_nothing(tower, cast, visit):
    for source in ("The tower is old. zqben", "The tower is old."):
        visit(cast.ada).open(f"{tower[1]}edit/").press("Save", source=source)
    assert not tower[0].pages.get().revisions.filter(sealed=True).exists()


def test_an_edit_begun_before_words_were_made_private_merges_and_leaves_them_so(tower, cast, visit):
    def form(who):
        return visit(who).open(f"{tower[1]}edit/")

    form(cast.ada).press("Save", source="A hill.\n\nThe key is zqoops.\n\nA door.")
    late = form(cast.ben)
    form(cast.ada).press(
        "Save", source="A hill.\n\n[private]The key is zqoops.[/private]\n\nA door."
    )
    saved = late.press("Save", source=late.value("source").replace("A door", "A gate"))
    assert ("A gate" in saved.text, "zqoops" in saved.html, "Not saved" in saved.text) == (
        True,
        False,
        False,
    )
