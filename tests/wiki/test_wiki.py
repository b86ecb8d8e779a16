import pytest

from apps.aglaia_crafting.rules.ruleset import Aglaia
from apps.wiki.models import Page
from tests.support.crawl import crawl
from tests.support.factories import UserFactory
from tests.support.games import do, url, voyage


@pytest.fixture
def game(cast):
    return voyage(cast, is_public=True)


@pytest.fixture
def write(game, visit):
    def write(user, title, source, **more):
        form = visit(user).open(url(game, "wiki/new/"))
        return form.press("Save", title=title, source=source, **more)

    return write


def article(page):
    return page.soup.select_one(".document").text.strip()


def red_links(page):
    return [link.text for link in page.soup.select("a.missing")]


def test_a_red_link_in_a_post_creates_its_page_and_turns_blue(game, cast, visit):
    do(game, "s1", "speak", text="We reach [[Old Tower|the <tower>]].")
    story = visit(cast.ben).open(url(game))
    assert red_links(story) == ["the <tower>"]
    assert visit().open(url(game)).click("the <tower>").status == 404
    story.click("the <tower>").press("Save", source="It leans.")
    story = visit().open(url(game))
    assert (red_links(story), article(story.click("the <tower>"))) == ([], "It leans.")


@pytest.mark.parametrize(
    ("title", "typed"),
    [
        ("Old Tower", " old   TOWER"),
        ("Straße", "STRASSE"),
        ("Старая башня", "стараяБАШНЯ"),
        ("Café", "cafe\u0301"),
        ("古い 塔", "古い\u3000塔"),
        ("AC/DC & 50%?", "ac/dc&50%?"),
    ],
)
def test_titles_match_whatever_their_case_and_spacing(write, cast, title, typed):
    write(cast.ada, title, "Found it")
    page = write(cast.ben, "Index", f"[[{typed}]]")
    assert page.soup.select_one(".document a:not(.missing)")
    found = page.click(" ".join(typed.split()))
    assert (article(found), found.soup.select_one(".backlinks a").text) == ("Found it", "Index")


def test_contents_and_links_to_sections(write, cast):
    page = write(cast.ada, "Lore", "# Main\n## Gods\n## Gods\n[[lore#gods]]")
    anchors = [link["href"] for link in page.soup.select(".contents a")]
    assert anchors == ["#s-main", "#s-gods", "#s-gods.2"]
    assert all(page.soup.find(id=anchor[1:]) for anchor in anchors)
    assert page.soup.select_one(".document a")["href"].endswith("#s-gods")
    assert write(cast.ada, "Self", "[[#Gods]]").soup.select_one(".document a")["href"] == "#s-gods"


def test_a_preview_saves_nothing(game, cast, visit):
    page = visit(cast.ada).open(url(game, "wiki/new/")).press("Preview", source="**Soon**")
    assert (page.soup.select_one(".document strong").text, page.value("source")) == (
        "Soon",
        "**Soon**",
    )
    assert not Page.objects.exists()


def test_two_editors_merge_or_choose_and_lose_nothing(write, cast, visit):
    page = write(cast.ada, "Prices", "Rope 10\n\nOil 10\n\nSalt 10")
    first, second, third = (
        visit(user).open(page.url + "edit/") for user in (cast.ada, cast.ben, cast.host)
    )
    first.press("Save", source="Rope 12\n\nOil 10\n\nSalt 10")
    assert "are merged" in second.press("Save", source="Rope 10\n\nOil 10\n\nSalt 3").text
    mine = "Rope 20\n\nOil 11\n\nSalt 10"
    conflict = third.press("Save", source=mine)
    assert [text.text.strip() for text in conflict.soup.select(".clash .diff")] == [
        "Rope 12",
        "Rope 20",
    ]
    assert conflict.value("source") == mine
    assert "Not saved yet" in conflict.press("Save with these").errors
    conflict.press("Save with these", {conflict.soup.select_one(".clash input")["name"]: "theirs"})
    assert Page.objects.get().source == "Rope 12\n\nOil 11\n\nSalt 3"


def test_writing_a_page_that_exists_overwrites_nothing(write, cast):
    write(cast.ada, "Lore", "Hers")
    assert not write(cast.ada, "Lore", "Hers").errors
    page = write(cast.ben, "LORE", "His")
    assert ("already leads to a page, Lore" in page.errors, page.value("source")) == (True, "His")
    assert Page.objects.get().revisions.count() == 1


def test_history_diffs_and_restoring(write, cast, visit):
    page = write(cast.ada, "Lore", "The red door")
    page = page.click("Edit").press("Save", source="The blue door", summary="Repainted")
    change = page.click("History").click("Changes 1")
    assert "<del>red</del><ins>blue</ins>" in change.html
    restore = change.click("Earlier").click("Restore this version")
    page.click("Edit").press("Save", source="The green door")
    restore = restore.press("Restore")
    assert "edited after you opened" in restore.errors
    page = restore.press("Restore")
    assert article(page) == "The red door"
    assert "Repainted ada" in page.click("Recent changes").text


def test_a_rename_leaves_a_redirect_and_takes_no_other_pages_title(write, cast):
    index = write(cast.ada, "Index", "[[Old name]]")
    form = write(cast.ada, "Old name", "Text").click("Rename")
    assert "already a page called Index" in form.press("Rename", title="index").errors
    assert "cannot hold" in form.press("Rename", title="a|b").errors
    form.press("Rename", title="New name")
    page = index.click("Old name")
    assert "New name Redirected from Old name" in page.text
    assert page.soup.select_one(".backlinks a").text == "Index"


def test_a_page_over_the_limit_is_refused_with_its_text_kept(write, cast):
    most = "ab\r\n" * 66_666 + "ab"
    page = write(cast.ada, "Long", most + "c")
    assert "at most 200,000" in page.errors
    assert page.value("source") == most + "c"
    nearly = "\n".join(f"{number:099}" for number in range(2000))[3:]
    page = write(cast.ada, "Long", nearly)
    first, second = page.click("Edit"), page.click("Edit")
    first.press("Save", source="xx\n" + nearly)
    assert "the most is 200,000" in second.press("Save", source=nearly + "\nyy").errors


def test_who_may_edit_under_each_protection(write, game, cast, visit, monkeypatch):
    monkeypatch.setattr(Aglaia, "roles", lambda self, state: {"Keeper": frozenset({"s2"})})
    page = write(cast.host, "Lore", "Text")
    open_form = visit(cast.ada).open(page.url + "edit/")
    people = (cast.host, cast.ada, cast.ben, cast.outsider)
    for protection, statuses in [
        ("members", [200, 200, 200, 403]),
        ("secret", [200, 404, 404, 404]),
        ("Keeper", [403, 403, 200, 403]),
        ("gms", [200, 403, 403, 403]),
    ]:
        page.click("Lock or hide").press("Protect", protection=protection)
        assert [visit(user).open(page.url + "edit/").status for user in people] == statuses
    late = open_form.press("Save", source="Mine")
    assert ("locked" in late.errors, late.value("source")) == (True, "Mine")
    assert [visit(cast.ada).open(page.url + tail).status for tail in ("protect/", "delete/")] == [
        403,
        403,
    ]


def test_a_hidden_page_leaves_no_trace(write, game, cast, visit):
    write(cast.ada, "Lore", "[[The traitor]]")
    hidden = write(cast.host, "The traitor", "xyzzy [[Lore]]", protection="secret", summary="xyzzy")
    write(cast.host, "Xyzzy", "Shown, then hidden").click("Lock or hide").press(
        "Protect", protection="secret"
    )
    for user in (cast.ada, None):
        for page in crawl(visit(user), url(game, "wiki/"), within=url(game, "wiki/"), each=9):
            assert "xyzzy" not in page.html.lower()
            assert not page.soup.select(".backlinks, .document a:not(.missing)")
        assert visit(user).open(hidden.url).status == 404
    assert article(write(cast.ada, "the traitor", "Our guess")) == "Our guess"
    assert (
        "already a page" in hidden.click("Lock or hide").press("Protect", protection="gms").errors
    )


def test_showing_a_page_does_not_show_what_was_cut_while_it_was_hidden(write, game, cast, visit):
    page = write(cast.host, "Xyzzy did it", "xyzzy", protection="secret")
    first = page.click("History").click("Changes 1")
    page.click("Edit").press("Save", source="A mystery")
    page.click("Rename").press("Rename", title="The case")
    page.click("Lock or hide").press("Protect", protection="members")
    pages = list(crawl(visit(cast.ada), url(game, "wiki/"), within=url(game, "wiki/"), each=9))
    assert any("A mystery" in each.text for each in pages)
    assert not any("xyzzy" in each.html.lower() for each in pages)
    assert visit(cast.ada).open(first.url).status == 404
    assert visit().open(url(game, "wiki/?title=Xyzzy+did+it")).status == 404


def test_wikis_are_separate_and_the_sites_is_open_to_its_members(write, game, cast, visit):
    in_game = write(cast.ada, "Lore", "Ours")
    page = visit(cast.outsider).open("/wiki/?title=Lore").press("Save", source="The site's")
    assert "Last changed by outsider" in visit().open(page.url).text
    assert visit().open("/wiki/new/").path == "/accounts/login/"
    assert visit(cast.ada).open(in_game.url.removeprefix(url(game)[:-1])).status == 404
    visit(UserFactory(is_staff=True)).open(page.url).click("Delete").press("Delete")
    assert Page.objects.get().source == "Ours"


def test_an_edit_form_fetched_again_by_going_back_erases_nobodys_work(write, cast, visit):
    page = write(cast.ada, "Lore", "One.")
    form = page.click("Edit")
    form.press("Save", source="Onne.\n\nTwo.")
    visit(cast.ben).open(page.url).click("Edit").press("Save", source="Zero.\n\nOnne.\n\nTwo.")
    again = visit(cast.ada).open(form.url).press("Save", source="One.\n\nTwo.")
    assert Page.objects.get().source.startswith("Zero.")
    assert again.value("source") == "One.\n\nTwo."


def test_old_titles_lead_to_a_page_again_once_it_is_shown(write, game, cast, visit):
    page = write(cast.host, "Old", "Text").click("Rename").press("Rename", title="New")
    for protection in ("secret", "members"):
        page.click("Lock or hide").press("Protect", protection=protection)
    assert "Redirected from old" in visit().open(url(game, "wiki/?title=old")).text
