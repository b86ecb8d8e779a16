from apps.posts.models import Report
from tests.support.factories import PASSWORD, UserFactory
from tests.support.games import do, url


def report(visitor, game, post, **values):
    return visitor.open(url(game, f"posts/{post.pk}/report/")).press(
        "Report it", reason="Rude", **values
    )


def test_a_gm_hides_a_reported_post_and_shows_it_again(game, say, cast, visit):
    post, host = say("Insult [roll]d6[/roll]"), visit(cast.host)
    edit = visit(cast.ada).open(url(game, f"posts/{post.pk}/edit/"))
    report(visit(cast.outsider), game, post)
    form = host.open("/").click("See the reports").click("Hide the post")
    assert "See the reports" not in form.press("Hide it", reason="Be kind.").text
    page = visit(cast.ben).open(url(game))
    assert "This post is hidden. Be kind." in page.text
    assert "Insult" not in page.html + visit().open(url(game, "search/?q=insults")).html
    assert page.soup.select(".throw")
    assert "hid one of your posts" in cast.ada.notices.latest("pk").text
    assert "is hidden" in edit.press("Save").errors
    host.open(url(game)).click("Show again").press("Show it")
    assert "Insult" in visit().open(url(game)).text


def test_a_report_passes_on_only_what_its_reporter_saw(game, say, cast, visit):
    post = say("[private=ben]Threat[/private][private=ada]Diary[/private]")
    report(visit(cast.ben), game, post)
    queue = visit(cast.host).open(url(game, "reports/"))
    assert "Threat" in queue.text
    assert "Diary" not in queue.html + queue.click("Hide the post").html
    assert visit(cast.ben).open(queue.path).status == 403
    queue.click("Hide the post").press("Hide it", reason="No.")
    assert "Threat" not in visit(cast.ben).open(url(game)).html
    visit(cast.host).open(queue.path).click("Show it again").press("Show it")
    assert "Threat" in visit(cast.ben).open(url(game)).html


def test_staff_hide_a_gms_post_and_suspend_its_writer(game, say, cast, visit):
    post, host = say("Abuse", "gm"), visit(cast.host)
    report(visit(cast.ada), game, post)
    assert "No report" in host.open(url(game, "reports/")).text
    staff = visit(UserFactory(is_staff=True, is_superuser=True))
    assert "Abuse" in staff.open(f"/admin/posts/report/{Report.objects.get().pk}/change/").text
    queue, chosen = staff.open("/admin/posts/report/"), Report.objects.get().pk
    queue.press("Go", action="suspend_writers", _selected_action=chosen)
    queue.press("Go", action="hide", _selected_action=chosen)
    assert "Abuse" not in visit().open(url(game)).html
    page = host.open("/accounts/profile/").press("Sign in", login="host", password=PASSWORD)
    assert "This account is suspended" in page.text


def test_deleting_an_account_removes_the_person_and_leaves_the_game_whole(game, say, cast, visit):
    say("My tale, @ben [roll]d6[/roll]")
    do(game, "s1", "gather")
    form = visit(cast.ada).open("/accounts/delete/")
    assert "not your password" in form.press("Delete my account", password="x").errors
    assert "Sign up" in form.press("Delete my account", password=PASSWORD).text
    ben = visit(cast.ben)
    assert "Sarn A former member" in ben.open(url(game)).text
    for path in ("/notices/", *(url(game, tail) for tail in ("", "rolls/", "table/"))):
        assert "ada" not in ben.open(path).text
    do(game, "s2", "gather")
    do(game, "gm", "roll_turn")
    do(game, "gm", "post_turn")
    assert game.state["turn"] == 2


def test_a_deleted_hosts_game_passes_to_a_co_gm_or_else_pauses(game, cast, visit):
    do(game, "gm", "appoint_gm", seat="s1")
    for user, paused in ((cast.host, False), (cast.ada, True)):
        visit(user).open("/accounts/delete/").press("Delete my account", password=PASSWORD)
        game.refresh_from_db()
        assert (game.seats.get(role="host").key, bool(game.clock.paused_at)) == ("s1", paused)
    assert "give the game a new host" in visit(cast.ben).open(url(game)).text
