from datetime import datetime, timedelta
from xml.etree import ElementTree

from django.urls import reverse

from apps.games.models import Game
from apps.hosting.paces import fill_in_paces
from apps.posts.models import Post
from tests.support.factories import GameFactory
from tests.support.games import do, url, voyage

ATOM = {"": "http://www.w3.org/2005/Atom"}


def test_a_follower_is_told_once_of_what_is_open_until_they_read_it(cast, visit):
    game, fan = voyage(cast, is_public=True), visit(cast.outsider)
    page = fan.open(url(game))
    fan.client.post(
        url(game, "follow/"), {"csrfmiddlewaretoken": page.value("csrfmiddlewaretoken")}
    )
    do(game, "s1", "speak", text="[private]Psst.[/private]")
    do(game, "s1", "chat", text="Talk.")
    assert (cast.outsider.notices.count(), "unread" in fan.open("/").text) == (0, False)
    for text in ("One", "Two"):
        do(game, "s1", "speak", text=text)
    assert (cast.outsider.notices.count(), "2 unread" in fan.open("/").text) == (1, True)
    assert "You are following." in fan.open("/").click(game.title).text
    do(game, "s1", "speak", text="Three")
    assert (cast.outsider.notices.count(), "1 unread" in fan.open("/").text) == (2, True)
    fan.open(url(game))
    assert not cast.outsider.notices.filter(read=False).exists()
    do(game, "gm", "relist", title="Shut", is_public=False)
    do(game, "s1", "speak", text="Four")
    assert (cast.outsider.notices.count(), fan.open(url(game)).status) == (2, 404)
    assert "Games that you follow" not in fan.open("/").text


def test_a_spectator_sees_what_a_visitor_would_until_removed(cast, visit):
    game, fan = voyage(cast), visit(cast.outsider)
    do(game, "s1", "speak", text="Hello. [private]Psst.[/private]")
    page = visit(cast.host).open(url(game, "table/")).click("Spectators").press("Make a link")
    link = page.soup.select_one("#link-watch")["value"]
    story = fan.open(link).press("Watch it")
    assert ("Hello." in story.text, "Psst" in story.text, story.soup.select("#reply")) == (
        True,
        False,
        [],
    )
    assert fan.open(url(game, "story.atom")).status == 404
    assert "without a seat: outsider" in visit(cast.ada).open(url(game, "table/")).text
    assert "and any spectators" in visit(cast.ada).open(url(game)).text
    do(game, "s1", "speak", text="More.")
    visit(cast.host).open(page.url).press("Remove").press("Withdraw it")
    assert not cast.outsider.notices.exists()
    assert [fan.open(each).status for each in (url(game), link)] == [404, 404]


def test_someone_who_was_removed_cannot_come_back_to_watch(cast, visit):
    game = voyage(cast)
    page = visit(cast.host).open(url(game, "spectators/")).press("Make a link")
    do(game, "gm", "remove_seat", seat="s1", reason="No.")
    assert visit(cast.ada).open(page.soup.select_one("#link-watch")["value"]).status == 403


def test_a_public_story_has_a_feed_with_no_secret_or_spoiler(cast, visit, settings):
    game = voyage(cast, is_public=True, title="<Salt> & sea")
    do(game, "s1", "speak", text="A <b> & ||the butler|| [[Lore]] \uffff [private]Psst[/private]")
    address = visit().open(url(game)).soup.find("link", type="application/atom+xml")["href"]
    text = visit(cast.ada).open(address).html
    feed = ElementTree.fromstring(text)
    entry = feed.find("entry", ATOM)
    assert (feed.findtext("title", namespaces=ATOM), "butler" in text, "Psst" in text) == (
        game.title,
        False,
        False,
    )
    for element in (feed, *feed.findall("entry", ATOM)):
        assert [
            len(element.findall(name, ATOM)) for name in ("id", "title", "updated", "author")
        ] == [1] * 4
    assert entry.findtext("author/name", namespaces=ATOM) == "Sarn"
    summary = entry.findtext("summary", namespaces=ATOM)
    assert ("A &lt;b&gt; &amp;" in summary, f'href="{settings.SITE_URL}/games/' in summary) == (
        True,
        True,
    )


def test_a_feed_entry_is_dated_by_the_last_edit_of_its_open_text(cast, visit, time_machine):
    game = voyage(cast, is_public=True)
    do(game, "s1", "speak", text="Land ho. [private]One[/private]")
    post = Post.objects.latest("pk")

    def updated_after(text):
        time_machine.shift(timedelta(hours=1))
        do(game, "s1", "edit_post", post=post.pk, text=text)
        feed = ElementTree.fromstring(visit().open(reverse("story_feed", args=[game.pk])).html)
        return datetime.fromisoformat(feed.findtext("entry/updated", namespaces=ATOM))

    time_machine.move_to(post.at, tick=False)
    assert updated_after("Land ho. [private]Two[/private]") == post.at
    assert updated_after("Land ho! [private]Two[/private]") == post.at + timedelta(hours=2)
    assert updated_after("Land ho! [private]Three[/private]") == post.at + timedelta(hours=2)


def test_the_list_is_narrowed_by_pace_even_for_games_from_before_it_could_be(visit):
    for ruleset in ("aglaia_crafting", "elemental_oblivion", "crm_domains", "open_table"):
        GameFactory(ruleset=ruleset, title=ruleset, is_public=True, admission="open")
    Game.objects.update(turn_hours=None)
    fill_in_paces()
    found = [
        [
            each.text
            for each in visit().open(f"/games/?pace={pace}&joinable").soup.select(".cards h3")
        ]
        for pace in ("daily", "weekly", "slow", "free")
    ]
    assert found == [["aglaia_crafting"], ["elemental_oblivion"], ["crm_domains"], ["open_table"]]
