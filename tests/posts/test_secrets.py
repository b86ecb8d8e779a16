import pytest

from apps.engine.events import Refusal
from apps.posts.models import Post
from tests.support.games import do, url
from tests.support.pictures import send


def prose(page):
    return str(page.soup.select(".post .prose")[-1])


@pytest.mark.parametrize(
    "tag",
    [
        "private=ben",
        "PRIVATE = Ben ",
        'whisper="Moss"',
        "note=@ben",
        "private to moss",
        "pm=ben, ada",
    ],
)
def test_a_passage_reaches_its_readers_and_leaves_others_no_trace(game, say, cast, visit, tag):
    say("*I smile.*\n\nThen I go.")
    without = prose(visit().open(url(game)))
    say(f"*I smile.*\n\n[{tag}]I steal.\n\n**Twice.**[/private]\n\nThen I go.")
    for user in (cast.host, cast.outsider, None):
        assert prose(visit(user).open(url(game))) == without
    assert "I smile. Private: ada and you I steal. Twice. Then I go." in " ".join(
        visit(cast.ben).open(url(game)).soup.select(".prose")[-1].get_text(" ").split()
    )


def test_a_passage_with_no_name_is_for_the_gms(game, say, cast, visit):
    say("[private]Psst[/private]")
    assert "Psst" in visit(cast.host).open(url(game)).text
    assert len(visit(cast.ben).open(url(game)).soup.select(".post")) == Post.objects.count() - 1


@pytest.mark.parametrize(
    ("text", "because"),
    [
        ("[private=ben]Psst", "never closed"),
        ("[private=ben]Psst[/privat]", "never closed"),
        ("[privat=ben]Psst[/private]", "never opened"),
        ("[private ben]Psst[/private]", "never opened"),
        ("[privat=ben]Psst[/privat]", "hides nothing"),
        ("[Secret=ben]Psst[/Secret]", "hides nothing"),
        ("[gm]Psst[/gm]", "hides nothing"),
        ("[private ben]Psst", "would hide nothing"),
        ("[private=ben Psst", "lacks its ]"),
        ("[private=ben]Psst[private]", "not closed before"),
        ("[private=benn]Psst[/private]", "Nobody here is called “benn”"),
        ("[private=ben, outsider]Psst[/private]", "Nobody here is called “outsider”"),
    ],
)
def test_a_slip_is_refused_with_the_text_kept(game, cast, visit, text, because):
    ada = visit(cast.ada)
    for form in (ada.open(url(game)), ada.open(url(game, "aglaia/order/"))):
        page = form.send(
            form.soup.select_one("textarea").find_next("button", type=None), {"text": text}
        )
        assert because in page.errors
        assert page.value("text") == text
    assert "Psst" not in visit(cast.ben).open(url(game)).html


def test_a_name_that_two_people_answer_to_is_refused(game, say):
    do(game, "gm", "correct", creator="s1", name="Ben", reason="r")
    with pytest.raises(Refusal, match=r"could mean ada \(Ben\) and ben \(Moss\)"):
        say("[private=ben]Psst[/private]", "gm")


def test_an_edit_keeps_a_passages_readers_though_the_name_has_moved(game, say, cast, visit):
    post = say("Hm [private=Moss]Psst[/private]", "gm")
    do(game, "gm", "correct", creator="s2", name="Fern", reason="r")
    do(game, "gm", "correct", creator="s1", name="Moss", reason="r")
    form = visit(cast.host).open(url(game, f"posts/{post.pk}/edit/"))
    form.press("Save", text="Hmm [private=Moss]Psst[/private]")
    assert "Psst" in visit(cast.ben).open(url(game)).text
    assert "Psst" not in visit(cast.ada).open(url(game)).html


def test_a_saved_story_whose_reader_has_gone_is_held_back_for_the_gms(game, cast, visit):
    do(game, "s1", "gather")
    desk = visit(cast.host).open(url(game, "aglaia/desk/"))
    assert "Nobody here" in desk.press("Save", story="[private=x]Psst[/private]").errors
    desk.press("Lock and roll", story="Dawn. [private=ben]Psst[/private]")
    do(game, "s2", "leave")
    do(game, "s1", "chat", text="Later", now=game.next_deadline)
    assert "Psst" not in visit(cast.ada).open(url(game)).html
    assert "held back" in cast.host.notices.latest("pk").text
    visit(cast.host).open(url(game)).click("Edit").press("Save", text="Dawn.")
    assert "Dawn." in visit(cast.ada).open(url(game)).text


def test_other_boxes_refuse_a_private_tag_and_do_not_publish_it(game, cast, visit):
    form = visit(cast.host).open(url(game, "recap/write/"))
    assert "hides nothing" in form.press("Pin it", text="[private]x[/private]").errors


def test_a_private_thread_is_closed_to_a_gm_who_was_not_chosen(game, cast, visit):
    form = visit(cast.ada).open(url(game, "threads/new/"))
    page = form.press("Start the thread", title="Plot", text="Psst", readers=["s2"])
    assert "only ben and you can read this" in page.text
    assert "Seen by ben and you." in page.text
    assert "cannot read this thread" in page.press("Post", text="[private]x[/private]").errors
    assert "No GM can read" in page.press("Post", text="[gmroll]d6[/gmroll]").errors
    assert "Psst" in visit(cast.ben).open(page.path).text
    assert visit(cast.host).open(page.path).status == 404
    again = visit(cast.host).open(url(game, "threads/new/"))
    assert not again.press("Start the thread", title="Plot", text="Mine").errors


def test_the_composer_says_who_will_see_it(game, cast, visit):
    ada = visit(cast.ada)
    said = send(ada, game, "drafts/save/", text="Hi [private=Moss,GM]x[/private]")["readers"]
    assert "anyone, as the game is public" in said
    assert "the GMs, ben and you alone" in said
    assert (
        "Seen by ben and you" in send(ada, game, "drafts/save/", text="x", readers="s2")["readers"]
    )


def test_history_shows_edits_but_not_what_an_edit_made_private(game, say, cast, visit):
    post, ada = say("I bow. I poison it."), visit(cast.ada)

    def edit(text):
        ada.open(url(game, f"posts/{post.pk}/edit/")).press("Save", text=text)

    edit("I bow. [private]I poison it.[/private]")
    edit("I kneel. [private]I poison it.[/private]")
    history = visit(cast.ben).open(url(game)).click("edited")
    assert (history.soup.find("del").text, history.soup.ins.text) == ("bow", "kneel")
    assert "poison" not in history.html
    assert len(ada.open(history.path).soup.select(".diff")) == 2


def test_an_edit_to_a_passage_is_marked_only_for_its_readers(game, say, cast, visit):
    post = say("Hm. [private]One[/private]")
    form = visit(cast.ada).open(url(game, f"posts/{post.pk}/edit/"))
    form.press("Save", text="Hm. [private]Two[/private]")
    assert "edited" in visit(cast.host).open(url(game)).text
    assert "edited" not in visit(cast.ben).open(url(game)).text


def test_a_quotation_drops_passages_even_for_their_readers(game, say, cast, visit):
    post = say("Hello [private=ben]Psst[/private] there [gmroll]d6 sneak[/gmroll]")
    page = visit(cast.ben).open(url(game, f"?quote={post.pk}"))
    assert page.value("text") == "[quote=Sarn]\nHello there (a secret roll)\n[/quote]\n\n"


def test_a_gm_looks_as_a_player_and_sees_only_what_both_may(game, say, cast, visit):
    say("[private=ada]From the GM[/private][private=ben]To a rival[/private]", "gm")
    say("[private=ben]Between players[/private]")
    page = visit(cast.host).open(url(game, "table/")).press("View as ada")
    assert "From the GM" in page.text
    assert "Decide what Sarn does" in page.text
    assert not any(text in page.html for text in ("To a rival", "Between players", "<textarea"))
    assert "To a rival" in page.press("Back to my own view").text


@pytest.mark.parametrize(
    "around", ["[ooc]{}[/ooc]", "[b]{}[/b]", "> {}", "[spoiler=For Ben]{}[/spoiler]", "- {}"]
)
def test_formatting_round_a_whisper_leaves_no_husk(game, say, around):
    assert say(around.format("[private=ben]Psst[/private]")).audience == "|s1|s2|"


def test_words_removed_and_then_whispered_leave_the_history(game, say, cast, visit):
    path = url(game, f"posts/{say('I am the traitor.').pk}/")
    for text in ("Hello.", "Hello. [private]I am the traitor.[/private]"):
        visit(cast.ada).open(f"{path}edit/").press("Save", text=text)
    assert "traitor" not in visit(cast.ben).open(f"{path}history/").html


def test_a_reader_added_to_a_passage_sees_its_roll(game, say, cast, visit):
    text = "Hi [private=ben{}][roll]d6 sneak[/roll][/private]"
    form = visit(cast.ada).open(url(game, f"posts/{say(text.format('')).pk}/edit/"))
    form.press("Save", text=text.format(", GM"))
    assert "sneak" in visit(cast.host).open(url(game)).text


def test_a_character_answers_to_one_of_their_names_without_its_accents(game, say):
    do(game, "gm", "correct", creator="s2", name="Élodie of the Hill", reason="r")
    assert say("[private=elodie]x[/private]").audience == "|s1|s2|"
