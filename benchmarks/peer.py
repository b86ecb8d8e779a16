"""django-spirit, in a throw-away environment and database of its own."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from benchmarks.support import empty_database

SETTINGS = """
import environ
from .base import *

DEBUG, ALLOWED_HOSTS, SECRET_KEY = False, ["127.0.0.1"], "measured"
DATABASES = {{"default": environ.Env.db_url_config({database!r}) | {{"CONN_MAX_AGE": 300}}}}
LOGGING, ST_SITE_URL = {{"version": 1}}, "http://127.0.0.1/"
"""
SEED = """
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client
from djconfig.models import Config
from spirit.category.models import Category
from spirit.comment.models import Comment
from spirit.topic.models import Topic

Config.objects.create(key="comments_per_page", value="25")
Config.objects.create(key="_updated_at", value="now")
users = [User.objects.create_user(f"user{{n}}") for n in range(6)]
category = Category.objects.create(title="Games")
topic = Topic.objects.create(user=users[0], category=category, title="Story", comment_count={posts})
Comment.objects.bulk_create(
    Comment(user=users[n % 6], topic=topic, comment={html!r}, comment_html={html!r})
    for n in range({posts})
)
connection.cursor().execute("ANALYZE")
client = Client()
client.force_login(users[1])
print(topic.get_absolute_url(), client.cookies["sessionid"].value)
"""


@contextmanager
def spirit(*, posts: int, html: str) -> Iterator[tuple[Path, Path, str, str]]:
    """Its Python, its project's folder, the address of its long topic, and a session."""
    with tempfile.TemporaryDirectory() as name, empty_database() as database:
        folder = Path(name)
        python, project = folder / "env/bin/python", folder / "peer"
        env = os.environ | {"PATH": f"{python.parent}{os.pathsep}{os.environ['PATH']}"}
        del env["DJANGO_SETTINGS_MODULE"]

        def run(*words: object, cwd: Path = folder) -> str:
            done = subprocess.run(
                list(map(str, words)), cwd=cwd, env=env, text=True, capture_output=True
            )
            if done.returncode:
                raise RuntimeError(done.stderr)
            return done.stdout

        run(sys.executable, "-m", "venv", "env")
        alike = [
            f"{each}=={version(each)}"
            for each in ("django", "uvicorn", "psycopg", "psycopg-binary")
        ]
        run(python, "-m", "pip", "install", "django-spirit==0.14.3", "django-environ", *alike)
        run(python.with_name("spirit"), "startproject", "peer")
        (project / "peer/settings/dev.py").write_text(SETTINGS.format(database=database))
        for command in ("migrate", "createcachetable"):
            run(python, "manage.py", command, cwd=project)
        seed = SEED.format(posts=posts, html=html)
        path, session = run(python, "manage.py", "shell", "-v0", "-c", seed, cwd=project).split()[
            -2:
        ]
        yield python, project, path, session
