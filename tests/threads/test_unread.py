import pytest
from django.db import OperationalError, connection

from apps.posts.models import Post, Thread
from tests.support.factories import GameFactory
from tests.support.games import do, url, voyage


@pytest.fixture
def game(cast):
    return GameFactory(host=cast.host, players=[cast.ada, cast.ben])


@pytest.fixture
def ada(game, cast, visit):
    """She has read all that there is."""
    ada = visit(cast.ada)
    for tail in ("", "threads/talk/"):
        ada.open(url(game, tail))
    return ada


def test_the_count_leads_to_the_first_unread_post_of_each_thread_in_turn(game, ada):
    do(game, "s2", "chat", text="First")
    do(game, "s1", "speak", text="My own")
    do(game, "gm", "speak", text="Second")
    page = ada.open("/").click("2 unread posts")
    assert "First" in page.soup.select_one(".new-from-here + .post").text
    page = page.click("1 unread")
    assert "Second" in page.soup.select_one(".new-from-here + .post").text
    assert "unread post" not in ada.open("/").text


def test_a_long_absence_is_read_a_page_at_a_time(game, ada):
    for number in range(40):
        do(game, "gm", "speak", text=f"Line {number}.")
    page = ada.open(url(game, "unread/"))
    assert f"{40 - page.text.count('Line ')} unread" in page.text
    assert not page.click("Read on").soup.select(".tabs .count")


def test_a_whisper_to_others_is_never_counted_and_does_not_stick(game, ada):
    do(game, "gm", "speak", text="Aloud")
    do(game, "gm", "speak", text="[private=ben]Psst[/private]")
    ada.open("/").click("1 unread post")
    assert "unread post" not in ada.open("/").text


def test_a_deleted_last_post_is_not_counted_and_does_not_stick(game, cast, ada, visit):
    for text in ("Kept", "Oops"):
        do(game, "s2", "speak", text=text)
    visit(cast.ben).open(url(game, f"posts/{Post.objects.latest('pk').pk}/delete/")).press("Delete")
    ada.open("/").click("1 unread post")
    assert "unread post" not in ada.open("/").text


def test_a_private_thread_counts_for_its_readers_alone(game, cast, ada, visit):
    do(game, "gm", "start_thread", title="Plot", text="Psst", readers=["s2"])
    assert (
        "unread"
        not in ada.open("/").soup.main.text + ada.open(url(game)).soup.select(".tabs")[0].text
    )
    assert "Psst" in visit(cast.ben).open(url(game, "threads/talk/")).click("Plot 1 unread").text


def test_a_whole_game_can_be_marked_read(game, ada):
    do(game, "gm", "speak", text="One")
    do(game, "gm", "chat", text="Two")
    assert "unread post" not in ada.open("/").press("Mark read").text


def test_marking_unread_sets_the_place_back_and_old_pages_do_not(game, ada):
    for text in ("One", "Two", "Three"):
        do(game, "gm", "speak", text=text)
    page = ada.open(url(game))
    two = page.soup.select("button[form=marking]")[1]["formaction"]
    ada.open(url(game, "?page=1"))
    assert "unread post" not in ada.open("/").text
    token = {"csrfmiddlewaretoken": page.value("csrfmiddlewaretoken")}
    assert b"2 unread posts" in ada.client.post(two, token, follow=True).content


def test_posts_that_arrive_on_an_open_page_count_as_read(game, ada):
    poll = ada.open(url(game)).soup.select_one("#poll")["hx-get"]
    do(game, "gm", "speak", text="News")
    assert "News" in ada.open(poll).text
    assert "unread post" not in ada.open("/").text


def test_a_thousand_unread_threads(cast, visit):
    game = voyage(cast)
    ada = visit(cast.ada)
    ada.open(url(game))
    threads = Thread.objects.bulk_create(
        Thread(game=game, slug=f"t{n}", title=f"T{n}", in_character=False, last_post=10**9)
        for n in range(1100)
    )
    Post.objects.bulk_create(Post(thread=each, seat="s2", at=game.created_at) for each in threads)
    assert "1,100 unread" in ada.open(url(game)).text


@pytest.mark.django_db(transaction=True)
def test_new_posts_and_notices_can_be_read_with_the_disk_full(cast, visit):
    def full(execute, sql, *more):
        if sql.startswith(("INSERT", "UPDATE")):
            raise OperationalError("database or disk is full")
        return execute(sql, *more)

    game, ada = voyage(cast), visit(cast.ada)
    do(game, "s2", "speak", text="Hello @ada")
    notice = ada.open("/").soup.select_one("a.subtle")["href"]
    with connection.execute_wrapper(full):
        assert "Hello @ada" in ada.open(notice).text
        assert "mentioned you" in ada.open("/notices/").text
