from apps.accounts.models import User
from tests.support.factories import GameFactory
from tests.support.games import do, url, voyage


def test_a_kept_post_follows_its_words_its_reader_and_the_names_at_the_table(cast, visit):
    def posts(user):
        return visit(user).open(url(game)).soup.select_one("#posts").text

    game = voyage(cast)
    do(game, "s1", "speak", text="Hello. [private]Psst.[/private]")
    do(game, "gm", "pause")
    assert ("Psst" in posts(cast.ada), "Psst" in posts(cast.ben)) == (True, False)
    post = game.threads.get(slug="story").posts.get(source__startswith="Hello")
    do(game, "s1", "edit_post", post=post.pk, text="Goodbye.")
    User.objects.filter(pk=cast.host.pk).update(username="Mistress")
    after = posts(cast.ben)
    assert ("Hello" in after, "Goodbye" in after, "Mistress pauses" in after) == (False, True, True)


def test_a_board_that_is_kept_follows_each_move_and_each_new_name(cast, visit):
    def board(game):
        return visit(cast.host).open(url(game)).soup.select_one("#board").text

    game = voyage(cast)
    assert "Will gather" not in board(game)
    do(game, "s1", "gather")
    assert "Will gather" in board(game)

    nomic = GameFactory(ruleset="elemental_oblivion", host=cast.host, players=[cast.ada])
    do(nomic, "gm", "amend", sheet="mage-s1", reason="r", values={"pawns": "AAFFEEWW"})
    assert "ada" in board(nomic)
    User.objects.filter(pk=cast.ada.pk).update(username="adelaide")
    assert "adelaide" in board(nomic)
