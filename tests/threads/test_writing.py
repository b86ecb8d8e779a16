import pytest

from apps.engine.events import Refusal
from apps.posts.models import Draft, Post
from tests.support.games import do, url
from tests.support.pictures import send


def autosave(visitor, game, page, text, draft=""):
    place = page.soup.select_one("[data-box]")["data-place"]
    return send(visitor, game, "drafts/save/", place=place, text=text, draft=draft)["draft"]


@pytest.mark.parametrize("tail", ["", "aglaia/order/", "threads/new/"])
def test_a_draft_follows_its_writer_to_another_device_and_to_nobody_else(game, cast, visit, tail):
    phone = visit(cast.ada)
    page = phone.open(url(game, tail))
    autosave(phone, game, page, "Half a thought", autosave(phone, game, page, "Half"))
    assert visit(cast.ada).open(url(game, tail)).value("text") == "Half a thought"
    assert not visit(cast.ada).open(url(game, "threads/talk/")).value("text")
    assert not visit(cast.ben).open(url(game, tail)).value("text")
    assert Draft.objects.count() == 1


def test_two_tabs_keep_a_draft_each_and_posting_clears_only_its_own(game, cast, visit):
    ada = visit(cast.ada)
    page = ada.open(url(game))
    shared = autosave(ada, game, page, "Start")
    autosave(ada, game, page, "Start, in one tab", shared)
    autosave(ada, game, page, "Start, in another", shared)
    page = ada.open(url(game))
    assert "Start, in one tab" in page.soup.select_one(".other-draft").text
    assert page.press("Post as", text="So: Start, in another.").value("text") == "Start, in one tab"
    assert "None." in ada.open(url(game, "drafts/")).press("Discard").text


def test_a_second_tab_that_types_over_a_draft_leaves_it_for_the_first(game, cast, visit):
    ada = visit(cast.ada)
    autosave(ada, game, ada.open(url(game)), "An essay")
    second = ada.open(url(game))
    autosave(ada, game, second, "Quick", second.value("draft"))
    assert second.press("Post as", text="Quick reply").value("text") == "An essay"


def test_a_draft_comes_back_with_its_readers(game, cast, visit):
    ada = visit(cast.ada)
    box = ada.open(url(game, "threads/new/")).soup.select_one("[data-box]")
    about = {"place": box["data-place"], "keeps": box["data-keeps"]}
    send(ada, game, "drafts/save/", text="Psst", title="Plot", readers="s2", **about)
    page = visit(cast.ada).open(url(game, "threads/new/")).press("Start the thread")
    assert "only ben and you can read this" in page.text
    assert not game.threads.get(title="Plot").in_character


def test_an_abandoned_edit_is_offered_and_not_forced(game, say, cast, visit):
    ada, path = visit(cast.ada), url(game, f"posts/{say('As posted').pk}/edit/")
    autosave(ada, game, ada.open(path), "Second thoughts")
    assert (ada.open(path).value("text"), "Second thoughts" in ada.open(path).text) == (
        "As posted",
        True,
    )


def test_a_refused_post_keeps_its_text_and_its_draft(game, cast, visit):
    page = visit(cast.ada).open(url(game)).press("Post as", text="[roll]4d0[/roll]")
    assert page.press("Post as").value("text") == Draft.objects.get().text == "[roll]4d0[/roll]"


def test_a_restored_story_is_saved_by_the_desk(game, cast, visit):
    host = visit(cast.host)
    autosave(host, game, host.open(url(game, "aglaia/desk/")), "Dawn")
    host.open(url(game, "aglaia/desk/")).press("Save")
    game.refresh_from_db()
    assert (game.state["story"], Draft.objects.count()) == ("Dawn", 0)


def test_a_draft_is_not_laid_over_a_story_that_was_saved_since(game, cast, visit):
    host, desk = visit(cast.host), url(game, "aglaia/desk/")
    autosave(host, game, host.open(desk), "In another tab")
    page = host.open(desk).press("Save", story="What was meant")
    assert page.value("story") == "What was meant"
    assert "In another tab" in page.soup.select_one(".other-draft").text


def test_a_restored_draft_that_is_mended_and_posted_is_gone(game, cast, visit):
    ada = visit(cast.ada)
    autosave(ada, game, ada.open(url(game)), "The ship sinks at dawn.")
    assert not ada.open(url(game)).press("Post as", text="The ship floats at dawn.").value("text")


def test_only_a_gm_speaks_as_another_character(game, say, cast, visit):
    page = visit(cast.host).open(url(game)).press("Post", text="Halt!", voice=" The  guard ")
    assert " ".join(page.soup.select(".post header p")[-1].text.split()).startswith(
        "The guard GM host"
    )
    with pytest.raises(Refusal, match="Only a GM"):
        say("Hi", voice="Moss")


def test_a_mention_calls_those_who_can_read_it(game, say, cast, visit):
    do(game, "gm", "correct", creator="s2", name="Old Moss", reason="r")
    say("> @GM said\n\nme@host.org `@host` @nobody [private=ada]@ben[/private]")
    assert not any("mentioned" in n.text for u in (cast.host, cast.ben) for n in u.notices.all())
    say("Well, @old moss, ask @GM.")
    marks = visit().open(url(game)).soup.select("mark")
    assert [mark.text for mark in marks] == ["@old moss", "@GM"]
    for user in (cast.host, cast.ben):
        assert user.notices.latest("pk").text == "ada mentioned you in Story."


def test_only_its_writer_changes_a_post(game, say, cast, visit):
    post = say("Mine")
    for user in (cast.host, cast.ben):
        for deed in ("edit", "delete"):
            assert visit(user).open(url(game, f"posts/{post.pk}/{deed}/")).status == 404


def test_deleting_the_words_of_a_move_leaves_the_move(game, cast, visit):
    do(game, "s1", "gather", text="Rash words")
    page = visit(cast.ada).open(url(game)).click("Delete").press("Delete it")
    assert "Deleted by its writer. Sarn will gather." in page.text
    assert "Rash" not in page.html + Post.objects.latest("pk").source


def test_the_filter_shows_story_mechanics_or_talk_and_marks_nothing_read(game, say, cast, visit):
    say("A tale")
    say("An aside", in_character=False)
    ben, seen = visit(cast.ben), {}
    for sort in ("story", "mechanics", "talk"):
        text = ben.open(url(game, f"?show={sort}")).soup.select_one("#posts").text
        seen[sort] = [each for each in ("A tale", "An aside", "comes aboard") if each in text]
    assert seen == {"story": ["A tale"], "mechanics": ["comes aboard"], "talk": ["An aside"]}
    assert "unread post" in ben.open("/").text
