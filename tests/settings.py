"""The site's own settings, cut off from whatever site this machine may host."""

import atexit
import os
import tempfile

for name in [name for name in os.environ if name.startswith("TURNHALL_")]:
    del os.environ[name]
_folder = tempfile.TemporaryDirectory(prefix="turnhall-tests-")
atexit.register(_folder.cleanup)
os.environ.update(
    TURNHALL_DATA_DIR=_folder.name,
    DATABASE_URL=os.environ.get("TEST_DATABASE_URL", ""),
    REDIS_URL="",
    EMAIL_URL="",
    TURNHALL_DISCORD_CLIENT_ID="1234",
    TURNHALL_DISCORD_CLIENT_SECRET="a secret of no real application",
    DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Playwright's synchronous API keeps an event loop running
)

from config.settings import *  # noqa: E402, F403
from config.settings import DATABASES  # noqa: E402

DATABASES["default"]["CONN_MAX_AGE"] = 0
if not os.environ["DATABASE_URL"]:
    # A file, so that threads lock each other out as they do on a real site.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder.name}/test.sqlite3"}
else:
    DATABASES["default"]["TEST"] = {"NAME": "test_turnhall"}
CACHES["default"] = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}  # noqa: F405
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
DELIVERY_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
