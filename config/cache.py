"""Redis is only a convenience here, so people can sign in and post while it is down."""

import time
from typing import Any

from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis import RedisError

REST_SECONDS = 30  # a Redis that hangs costs a timeout each call, and one sign-in makes many


def _or_local(name: str) -> Any:
    def method(self: "SharedCache", *arguments: Any, **options: Any) -> Any:
        if time.monotonic() >= SharedCache.left_alone_until:
            try:
                return getattr(RedisCache, name)(self, *arguments, **options)
            except RedisError:
                SharedCache.left_alone_until = time.monotonic() + REST_SECONDS
        return getattr(LocMemCache("while Redis is down", {}), name)(*arguments, **options)

    return method


class SharedCache(RedisCache):
    """Redis as a cache. While it is down, each process uses its own memory instead."""

    left_alone_until = 0.0  # on the class, since each thread has a cache object of its own

    add, get, set = _or_local("add"), _or_local("get"), _or_local("set")
    incr, delete = _or_local("incr"), _or_local("delete")
