"""Games whose deadline is brought forward, so that the real clock reaches it."""

from datetime import timedelta

from django.utils import timezone

from apps.games.models import Game
from apps.notices.models import Letter
from apps.posts.models import Post
from tests.support.games import do, view, voyage
from tests.support.site import eventually


def fall_due(game, field, seconds=0):
    at = timezone.now() + timedelta(seconds=seconds)
    state = game.state | {field: at.isoformat()}
    Game.objects.filter(pk=game.pk).update(state=state, next_deadline=at, wake_at=at)
    return at


def about_to_post(cast, seconds=0):
    game = voyage(cast)
    do(game, "s1", "gather")
    do(game, "gm", "roll_turn", dice=[70, 5, 9])
    Letter.objects.all().delete()
    fall_due(game, "post_at", seconds)
    return game


def posted_once(*games):
    eventually(lambda: all(view(game).turn > 1 for game in games))
    for game in games:
        reports = [
            post
            for post in Post.objects.filter(thread__game=game)
            if post.event and post.event.kind == "turn_posted"
        ]
        assert (view(game).turn, view(game).creators["s1"].influence, len(reports)) == (2, 5, 1)
    return True
