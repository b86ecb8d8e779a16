import re
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import pytest
from django.conf import settings

from apps.games.models import Game
from apps.hosting.examples import install_examples
from apps.turns.rulesets import RulesetApp, installed_rulesets
from apps.wiki.rulebook import PAGES, UNKNOWN
from tests.support.factories import GameFactory, UserFactory
from tests.support.games import do, url, voyage

each_ruleset = pytest.mark.parametrize("app", installed_rulesets(), ids=lambda app: app.slug)


def ids(page):
    return [tag["id"] for tag in page.soup.select("[id]")]


@each_ruleset
def test_no_rule_page_has_a_dead_link_or_a_missing_figure(app, visit):
    install_examples()
    visitor, example = visit(), Game.objects.get(ruleset=app.label)
    for base in (f"/rules/{app.slug}/", url(example, "rules/")):
        pages = {f"{base}{slug}/": visitor.open(f"{base}{slug}/") for slug in PAGES}
        for address, page in pages.items():
            assert page.status == 200
            assert not re.search(rf"{UNKNOWN}|[{{}}|]|\*\*|\bNone\b(?! of)", page.soup.article.text)
            assert len(ids(page)) == len(set(ids(page)))
            for link in page.soup.select(".spread a[href]"):
                target, anchor = urldefrag(urljoin(address, link["href"]))
                found = pages.get(target) or visitor.open(target)
                assert found.status == 200, (address, target)
                assert not anchor or anchor in ids(found), (address, anchor)


@each_ruleset
def test_every_paragraph_that_code_or_templates_link_to_exists(app, visit):
    templates = Path(settings.ASSETS_DIR, "templates", app.label).glob("*.html")
    named = {rule for file in templates for rule in re.findall(r'rule="([^"]+)"', file.read_text())}
    page = visit().open(f"/rules/{app.slug}/rules/")
    assert {*app.anchors, *named} - set(ids(page)) == set()


def test_a_games_pages_print_its_own_figures(cast, visit):
    assert "A level costs 250 influence" in visit().open("/rules/aglaia/rules/").text
    game = GameFactory(host=cast.host)
    talents = {"trader": {"craft": -15}, "*Seer*": {"trade": 5}}
    do(game, "gm", "change_house_rules", house_rules={"equipment_price": 300, "talents": talents})
    text = visit(cast.host).open(url(game, "rules/rules/")).text
    assert "A level costs 300 influence" in text
    assert "Trader −10 −15 +20" in text
    assert "*seer* +0 +0 +5" in text
    assert "Made cloak, of base influence 192" in visit().open("/rules/aglaia/examples/").text


def test_inside_a_game_the_page_shows_its_house_rules_as_text(cast, visit):
    stock = "*[tin](x)* | <b> www.example.org"
    rules = {
        "lock_time": "07:15",
        "lock_days": ["friday"],
        "post_after_hours": None,
        "stock_name": stock,
    }
    game = voyage(cast, house_rules=rules)
    text = " ".join(visit(cast.ada).open(url(game, "rules/rules/")).soup.article.text.split())
    for words in ("07:15 on Fridays", "never posts by itself", f"10 × {stock}, of base"):
        assert words in text
    assert "20:00 every day" in visit().open("/rules/aglaia/rules/").text


def test_staff_and_gms_add_notes_which_outlive_the_shipped_text(cast, visit, tmp_path, monkeypatch):
    game, other = voyage(cast), voyage(cast, title="Other")
    for user, address, note in [
        (UserFactory(is_staff=True), "/rules/aglaia/rules/", "Be kind."),
        (cast.host, url(game, "rules/rules/"), "No cheese."),
    ]:
        page = visit(user).open(address).click("Add notes").press("Save", source="Draft")
        assert page.click("Edit the notes").press("Save", source=note).url == address
        assert visit(cast.ada).open(address + "notes/").status == 403

    (tmp_path / "rules.md").write_text("An upgrade rewrote this.")
    monkeypatch.setattr(RulesetApp, "pages", tmp_path)

    def notes(address):
        page = visit(cast.ada).open(address)
        assert "An upgrade rewrote this." in page.text
        return [note.text.strip() for note in page.soup.select(".notes .prose")]

    assert notes(url(game, "rules/rules/")) == ["No cheese.", "Be kind."]
    assert notes(url(other, "rules/rules/")) == notes("/rules/aglaia/rules/") == ["Be kind."]
