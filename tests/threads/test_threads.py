import pytest

from apps.engine.audiences import GMS, only
from apps.games.access import audience_column
from apps.posts.models import Post
from tests.support.factories import UserFactory
from tests.support.games import do, url, voyage


@pytest.fixture
def game(cast):
    return voyage(cast, is_public=True)


def poll(visitor, page):
    return visitor.open(page.soup.select_one("#poll")["hx-get"])


def test_posts_in_character_and_out(game, cast, visit):
    page = visit(cast.ada).open(url(game)).press("Post as Sarn", text="**Land!**")
    page = page.press("Post as Sarn", text="Back on Friday", aside="on")
    spoken, aside = page.soup.select(".post")[-2:]
    assert (spoken.header.strong.text, spoken.select_one(".prose strong").text) == ("Sarn", "Land!")
    assert (aside.header.strong.text, aside.select_one(".tag").text) == ("ada", "Out of character")


def test_a_member_starts_a_thread(game, cast, visit):
    form = visit(cast.ada).open(url(game)).click("Talk").click("Start a thread")
    assert "already a thread" in form.press("Start", title="table TALK", text="x").errors
    form.press("Start the thread", title="Plans", text="Ideas?")
    assert "Ideas?" in visit().open(url(game)).click("Talk").click("Plans").text


def test_a_post_over_the_limit_is_refused_with_its_text_kept(game, cast, visit):
    form, most = visit(cast.ada).open(url(game)), "a\r\n" * 24_999 + "aa"
    page = form.press("Post as", text=most + "a")
    assert "at most 50,000" in page.errors
    assert page.value("text") == most + "a"
    assert not form.press("Post as", text=most).errors


def test_going_back_and_editing_a_sent_form_posts_the_new_text(game, cast, visit):
    form = visit(cast.ada).open(url(game))
    for text in ("one", "one", "two"):
        form.press("Post as", text=text)
    assert list(Post.objects.filter(entry=None).values_list("source", flat=True)) == ["one", "two"]


def test_text_survives_a_lapsed_sign_in_a_lost_cookie_and_a_lost_seat(game, cast, visit):
    ada = visit(cast.ada)
    form = ada.open(url(game))
    do(game, "s1", "leave")
    assert form.press("Post as", text="My long post").value("text") == "My long post"
    for cookie in ("sessionid", "csrftoken"):
        del ada.client.cookies[cookie]
        page = form.press("Post as", text="My long post")
        assert (page.status, page.soup.textarea.text.strip()) == (403, "My long post")


def test_paging_reaches_every_post_once_in_both_directions(game, visit):
    for number in range(60):
        do(game, "s1", "chat", text=f"n{number}")
    expected = [f"n{number}" for number in range(60)]

    def texts(page):
        return [prose.text.strip() for prose in page.soup.select(".post .prose")]

    last = visit().open(url(game, "threads/talk/"))
    middle = last.click("Earlier")
    first = middle.click("Earlier")
    assert (texts(last), texts(first) + texts(middle)) == (expected[-25:], expected[:50])
    second = first.click("Read on")
    assert texts(first) + texts(second) + texts(second.click("Read on")) == expected
    linked = visit().open(url(game, f"posts/{Post.objects.get(source='n30').pk}/"))
    assert texts(linked) == texts(middle)


def test_an_open_page_is_sent_only_what_is_new(game, cast, visit, time_machine):
    time_machine.move_to(game.created_at, tick=False)
    ada = visit(cast.ada)
    page = ada.open(url(game))
    assert poll(ada, page).status == 204
    do(game, "s2", "gather", text="Off I go")
    news = poll(ada, page)
    assert [post.select_one(".prose").text.strip() for post in news.soup.select(".post")] == [
        "Off I go"
    ]
    assert "1 of 2 in" in news.text
    assert poll(ada, news).status == 204
    do(game, "gm", "rewind", reason="r")
    assert poll(ada, news).soup.select("[hx-swap-oob=innerHTML] .post.void")


def test_posts_threads_and_rolls_keep_to_their_audience(game, cast, visit):
    do(game, "s1", "speak", text="[private=ada]xyzzy[/private]")
    whisper = Post.objects.latest("pk")
    game.threads.create(slug="t9", title="xyzzy", in_character=False, audience=audience_column(GMS))
    secret = {"label": "xyzzy", "sides": 6, "faces": [4], "audience": audience_column(only("s11"))}
    game.rolls.create(number=1, entry=game.entries.first(), **secret)
    assert "xyzzy" in visit(cast.ada).open(url(game)).text
    assert visit(cast.ada).open(url(game, "threads/t9/")).status == 404
    assert "xyzzy" not in visit(cast.ada).open(url(game, "threads/talk/")).text
    for user in (cast.host, cast.ben, None):
        assert "xyzzy" not in visit(user).open(url(game)).html
        assert visit(user).open(url(game, f"posts/{whisper.pk}/")).status == 404
    assert "A secret roll Roll 1 ·" in visit(cast.ada).open(url(game, "rolls/")).text


@pytest.mark.parametrize("tail", ["", "table/", "rolls/", "aglaia/ship/", "aglaia/desk/"])
def test_a_page_takes_few_queries_however_busy_the_game(
    cast, visit, tail, django_assert_max_num_queries
):
    game = voyage(cast, seat_limit=12, admission="open", is_public=True)
    for number in range(3, 10):
        visit(UserFactory()).open(url(game, "join/")).press("Take a seat")
        do(game, f"s{number}", "create_creator", name=f"c{number}", type="trader", text="Hi")
        do(game, f"s{number}", "gather", text="Off")
    do(game, "gm", "roll_turn")
    host = visit(cast.host)
    with django_assert_max_num_queries(8):
        assert host.open(url(game, tail)).status == 200
