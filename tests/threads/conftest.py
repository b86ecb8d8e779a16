from tests.posts.conftest import game, say

__all__ = ["game", "say"]
