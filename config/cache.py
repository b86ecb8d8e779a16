"""Redis is only a convenience here, so people can sign in and post while it is down."""

from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError


def _or_local(name: str) -> Any:
    def method(self: "SharedCache", *arguments: Any, **options: Any) -> Any:
        try:
            return getattr(RedisCache, name)(self, *arguments, **options)
        except RedisError:
            return getattr(LocMemCache("while Redis is down", {}), name)(*arguments, **options)

    return method


class SharedCache(RedisCache):
    """Without Redis, each process keeps its own counts."""

    add, get, set = _or_local("add"), _or_local("get"), _or_local("set")
    incr, delete = _or_local("incr"), _or_local("delete")
