import pytest

from apps.games.models import Game
from tests.support.factories import PASSWORD, GameFactory, UserFactory
from tests.support.games import do, url, view, voyage


def link(game):
    game.refresh_from_db()
    return f"/invitation/{game.invitation.token}/"


def members(game):
    return {seat.name: seat.role for seat in game.seats.filter(present=True)}


def test_a_new_game_is_private_and_a_double_tap_makes_one(cast, visit):
    form = visit(cast.ada).open("/games/new/aglaia/")
    form.press("Lay the table", title="Mine")
    page = form.press("Lay the table", title="Mine")
    game = Game.objects.get()
    assert (game.is_public, game.admission, members(game)) == (False, "invitation", {"ada": "host"})
    assert link(game) in page.html


def test_a_private_game_answers_like_one_that_is_not_there(cast, visit):
    game = voyage(cast, title="Hush")
    for user in (cast.outsider, UserFactory(is_staff=True, is_superuser=True), None):
        for tail in ("", "table/", "join/", "rolls/", "aglaia/ship/", "threads/story/news/"):
            real, absent = (visit(user).open(f"/games/{pk}/{tail}") for pk in (game.pk, 99999))
            assert (real.status, real.text) == (absent.status, absent.text)
        assert (
            "Hush" not in visit(user).open("/games/").text + visit(user).open("/people/ada/").text
        )


def test_browsing_shows_pitch_pace_and_free_seats(cast, visit):
    voyage(cast, title="Roomy", pitch="Bring tea.", is_public=True, admission="open", seat_limit=3)
    voyage(cast, title="Packed", is_public=True, admission="open", seat_limit=2)
    page = visit().open("/games/")
    for words in ("Bring tea.", "Orders lock at 20:00 every day", "1 free seat", "Packed", "Full"):
        assert words in page.text
    joinable = page.press("Filter", joinable="on").text
    assert ("Roomy" in joinable, "Packed" in joinable) == (True, False)


def test_joining_an_open_game_with_a_double_tap(cast, visit):
    game = GameFactory(host=cast.host, is_public=True, admission="open")
    form = visit(cast.ada).open(url(game)).click("Join this game")
    form.press("Take a seat")
    assert "Make your creator" in form.press("Take a seat").text
    assert members(game) == {"host": "host", "ada": "player"}


def sign_in_to_join(visitor, game):
    page = visitor.open(link(game)).press("Sign in to join")
    return page.press("Sign in", login="ada", password=PASSWORD)


def test_asking_for_a_seat_before_signing_in_is_enough_but_a_bare_visit_is_not(cast, visit):
    game, ada = GameFactory(host=cast.host), visit()
    assert "Take a seat" in visit(cast.ben).open(link(game)).text
    assert sign_in_to_join(ada, game).path == url(game, "aglaia/board/")
    assert members(game) == {"host": "host", "ada": "player"}
    do(game, "s1", "leave")
    assert "Take a seat" in ada.open(link(game)).text


def test_signing_in_to_join_still_asks_for_an_application_and_tells_of_a_full_table(cast, visit):
    game = GameFactory(host=cast.host, admission="application")
    assert "Your application" in sign_in_to_join(visit(), game).text
    assert not game.seat_requests.exists()
    game = GameFactory(host=cast.host, seat_limit=1)
    page = visit().open(link(game)).press("Sign in to join")
    visit(cast.ben).open(link(game)).press("Take a seat")
    assert "full" in page.press("Sign in", login="ada", password=PASSWORD).text


def test_a_persons_page_is_found_in_any_case(cast, visit):
    assert visit().open("/people/ADA/").soup.h1.text == "ada"


def test_only_the_current_link_opens_a_game_by_invitation(cast, visit):
    game = GameFactory(host=cast.host, is_public=True)
    assert "by invitation" in visit(cast.ada).open(url(game, "join/")).text
    old = visit(cast.ada).open(link(game))
    visit(cast.host).open(url(game, "table/")).click("Replace the link").press("Replace")
    assert old.press("Take a seat").status == 404
    visit(cast.ben).open(link(game)).press("Take a seat")
    assert members(game) == {"host": "host", "ben": "player"}


def test_applications_are_seen_and_answered_by_gms_alone(cast, visit):
    game = GameFactory(host=cast.host, is_public=True, admission="application")
    for user in (cast.ada, cast.ben):
        page = visit(user).open(url(game, "join/")).press("Apply", message=f"Pick {user}")
        assert "You applied" in page.text
    visit(cast.outsider).open(url(game, "join/")).press("Apply").press("Withdraw")
    assert "You have applied" in visit(cast.ada).open(url(game)).text
    table = visit(cast.host).open("/").click("See who applied")
    assert ("Pick ben" in table.text, "outsider" in table.text) == (True, False)
    table = table.press("Admit ada")
    assert "Pick ben" not in visit(cast.ada).open(url(game, "table/")).text
    table.click("Decline").press("Decline", reason="Next time")
    assert members(game) == {"host": "host", "ada": "player"}
    assert "accepted" in cast.ada.notices.get().text
    assert "declined. Next time" in cast.ben.notices.get().text


def test_a_leaver_loses_sight_and_gets_their_seat_back_on_rejoining(cast, visit):
    game = voyage(cast)
    visit(cast.ada).open(url(game, "table/")).click("Leave this game").press("Leave")
    assert visit(cast.ada).open(url(game)).status == 404
    assert view(game).creators["s1"].ashore
    assert "Decide what Sarn does" in visit(cast.ada).open(link(game)).press("Take a seat").text


def test_a_removed_player_stays_out_until_allowed_back(cast, visit):
    game = voyage(cast)
    table = visit(cast.host).open(url(game, "seats/s1/remove/")).press("Remove", reason="Rude")
    assert "A GM removed you" in visit(cast.ada).open(link(game)).text
    table.click("Let them rejoin").press("Let them rejoin")
    visit(cast.ada).open(link(game)).press("Take a seat")
    assert "ada" in members(game)


def test_a_co_gm_runs_the_game_but_not_its_settings(cast, visit):
    game = voyage(cast)
    visit(cast.host).open(url(game, "table/")).click("Make co-GM").press("Make ada a co-GM")
    ada = visit(cast.ada)
    ada.open(url(game, "pause/")).press("Pause the clock")
    assert "The clock is paused" in ada.open(url(game)).text
    assert [ada.open(url(game, tail)).status for tail in ("settings/", "seats/s2/appoint/")] == [
        403
    ] * 2
    assert "host" in ada.open(url(game, "seats/gm/remove/")).press("Remove", reason="r").errors


@pytest.mark.parametrize("tail", ["pause/", "extend/", "finish/", "invitation/", "journal/"])
def test_a_gms_pages_are_closed_to_players(cast, visit, tail):
    game = voyage(cast)
    assert [visit(user).open(url(game, tail)).status for user in (cast.host, cast.ada)] == [
        200,
        403,
    ]


def test_the_host_cannot_walk_out_or_shrink_the_table_under_its_players(cast, visit):
    game, host = voyage(cast), visit(cast.host)
    assert "Make someone else the host" in host.open(url(game, "leave/")).press("Leave").errors
    assert (
        "2 seats are taken"
        in host.open(url(game, "settings/")).press("Save", seat_limit="1").errors
    )
    host.open(url(game, "settings/")).press("Save", is_public="True")
    assert "host lets anyone read this game" in visit().open(url(game)).text


def test_the_storytellers_admin_reaches_only_their_own_games(cast, visit):
    games = [GameFactory(is_public=True, admission="application") for _ in range(2)]
    for game in games:
        visit(cast.ada).open(url(game, "join/")).press("Apply")
    mine, theirs = (game.seat_requests.get().pk for game in games)
    host, queue = visit(games[0].seats.get().user), "/storyteller/games/seatrequest/"
    page = host.open(queue)
    assert (games[0].title in page.text, games[1].title in page.text) == (True, False)
    assert host.open(f"{queue}{theirs}/change/").status == 404
    page.press("Go", action="admit", _selected_action=[mine, theirs])
    assert ["ada" in members(game) for game in games] == [True, False]
    assert visit(cast.outsider).open(queue).status == 403
    assert host.open("/admin/").status == 403


def test_names_are_filled_in_on_display(cast, visit):
    game = voyage(cast)
    do(game, "s1", "leave")
    cast.ada.username = "renamed"
    cast.ada.save()
    assert "renamed leaves the game" in visit(cast.ben).open(url(game)).text
