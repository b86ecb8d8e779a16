from datetime import timedelta

import pytest
from django.db.models import F

from apps.engine.audiences import Viewer
from apps.posts.body import Body
from apps.posts.models import Post
from apps.posts.reading import page_of
from apps.posts.redrawing import redrawn
from tests.support.factories import GameFactory
from tests.support.games import MONDAY, do, url, voyage


@pytest.fixture
def game(cast):
    game = voyage(cast, now=MONDAY)
    story = game.threads.get(slug="story")
    Post.objects.bulk_create(
        Post(thread=story, seat="s1", html=f"<p>Day {n}.</p>", at=MONDAY + timedelta(days=n))
        for n in range(1, 121)
    )
    game.threads.filter(pk=story.pk).update(open_posts=F("open_posts") + 120)
    return game


def test_every_post_is_on_one_numbered_page(game, cast, visit):
    page = visit(cast.ben).open(url(game)).click("Page 1")
    read = [post["id"] for post in page.soup.select("article.post")]
    while "Read on" in page.text:
        page = page.click("Read on")
        read += [post["id"] for post in page.soup.select("article.post")]
    assert read == [
        f"post-{post.pk}"
        for post in Post.objects.filter(thread__slug="story", audience="").order_by("pk")
    ]
    assert page.soup.select_one(".pages [aria-current]").text == "Page 6"


def test_the_contents_lead_to_a_chapter_a_date_or_a_page(game, cast, visit):
    contents = visit(cast.ben).open(url(game)).click("Contents")
    chapter = Post.objects.filter(headline=True).first()
    assert contents.click(chapter.event.text).soup.select(f"#post-{chapter.pk}")
    assert "Day 60." in contents.press("Go", date="2027-03-05").text
    assert "Day 28." in contents.click("Feb 2027").text
    assert "Day 120." in contents.press("Go", date="9999-12-31").text
    assert "Day 30." in contents.press("Go", number="2").text


def test_a_run_of_notices_is_folded_but_not_the_latest(cast, visit):
    game = voyage(cast)
    do(game, "s1", "speak", text="So.")
    for _ in range(4):
        do(game, "s1", "gather")
    ada = visit(cast.ada)
    ada.open(url(game))
    page = ada.open(url(game)).soup
    assert len(page.select(".run")[-1].select(".post")) == 3
    assert page.select(".post")[-1].find_parent("details") is None


def test_a_proposal_has_a_discussion_of_its_own(cast, visit):
    game = GameFactory(ruleset="elemental_oblivion", host=cast.host, players=[cast.ada, cast.ben])
    for seat in ("s1", "s2"):
        do(game, seat, "join", pawns="AAFFEEWW")
    do(game, "gm", "start")
    do(game, "s1", "call_meeting", invite=["s2"], hours=8)
    do(game, "s2", "accept_meeting", meeting=1)
    do(game, "s1", "motion", kind="renumber", rule=62, old=6, new=3)
    do(game, "s2", "back", motion=1)
    for seat in ("s1", "s2"):
        do(game, seat, "done")
    votes = url(game, "oblivion/proposals/")
    talk = visit(cast.ben).open(votes).click("Discuss it").press("Post", text="Too short.")
    assert "rule 62" in talk.soup.select_one(".thread .note").text
    assert "Too short." in visit(cast.ada).open(votes).click("The discussion").text
    assert cast.ada.notices.filter(text="ben posted in Proposal 1.").exists()


def test_an_old_post_gains_the_markup_and_keeps_its_dice_and_readers(cast):
    source = "[color=red]Hit[/color] [roll]d6[/roll] [private=ben][center]@ben[/center][/private]"
    do(voyage(cast), "s1", "speak", text=source)
    now = Post.objects.latest("pk").body
    old = Body.model_validate_json(
        now.model_dump_json().replace("ink-red", "x").replace("to-centre", "x")
    )
    assert (old != now, redrawn(source, old)) == (True, now)
    assert redrawn(source.replace("[roll]d6[/roll]", "[code][roll]d6[/roll][/code]"), old) is old


def test_a_post_whose_label_now_means_dice_can_still_be_edited(cast):
    game = voyage(cast)
    do(game, "s1", "speak", text="[roll]4d6 zq[/roll]", dice=[1, 2, 3, 4])
    post = Post.objects.latest("pk")
    post.source, post.inlays["throws"][0]["label"] = "[roll]4d6 drop lowest[/roll]", "drop lowest"
    post.save()
    do(game, "s1", "edit_post", post=post.pk, text=f"Strength: {post.source}")
    assert [throw.total for throw in Post.objects.get(pk=post.pk).body.throws] == [10]


def test_pages_are_counted_from_the_posts_that_the_reader_can_see(game):
    def totals():
        story = game.threads.get(slug="story")
        return [page_of(story, Viewer(seat)).total - before for seat in ("s1", "s2")]

    before = game.threads.get(slug="story").posts.count()
    do(game, "s1", "speak", text="[private=GM]Psst.[/private]")
    post = Post.objects.latest("pk").pk
    assert totals() == [1, 0]
    do(game, "s1", "edit_post", post=post, text="Aloud.")
    assert totals() == [1, 1]
    do(game, "s1", "edit_post", post=post, text="[private=GM]Hush.[/private]")
    assert totals() == [1, 0]
