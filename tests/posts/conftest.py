import pytest

from apps.posts.models import Post
from tests.support.games import do, voyage


@pytest.fixture
def game(cast):
    return voyage(cast, is_public=True)


@pytest.fixture
def say(game):
    def say(text, seat="s1", **more):
        do(game, seat, "speak", text=text, **more)
        return Post.objects.latest("pk")

    return say
