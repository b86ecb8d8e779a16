import os
import re
import stat
import subprocess
import sys
import sysconfig
import uuid
import zipfile
from urllib.parse import urlsplit

import psycopg
import pytest

from tests.running.site import ROOT, Site, eventually

SCENARIO = ROOT / "tests/aglaia_crafting/first-landfall.yaml"


def setup_path(log):
    return re.search(r"http://127.0.0.1:\d+(/setup/\S+)", log.read_text())[1]


def test_the_real_beat_posts_a_turn_with_nobody_clicking(tmp_path):
    site = Site(tmp_path)
    with site.serving() as log:
        assert site.get("/healthz") == "ok\n"
        first_link = setup_path(log)
        assert f":{site.port}/setup/" in log.read_text()
        game = site.game_about_to_post()
        eventually(lambda: "Sarn gathers" in site.get(game))
        eventually(lambda: "The turn is posted." in log.read_text())
    assert {path.name for path in tmp_path.iterdir()} == {"data", log.name}
    assert stat.S_IMODE((tmp_path / "data/secret-key").stat().st_mode) == 0o600

    with site.serving() as log:
        assert "Sarn gathers" in site.get(game)
        assert "Cannot listen" in site.run("serve", "--port", str(site.port)).stderr
        assert (bool(site.get(first_link)), bool(site.get(setup_path(log)))) == (False, True)


def test_a_wheel_works_from_any_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    tops = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in tops if "dist-info" not in top} == {"apps", "config"}

    # An environment of its own, which borrows the libraries but cannot see the checkout.
    home = tmp_path / "env"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", home], check=True)
    install = ["--python", home / "bin/python", "install", "-q", "--no-deps", "--no-index", wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True, capture_output=True)
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "libraries.pth").write_text(sysconfig.get_path("purelib"))

    site = Site(tmp_path, command=[home / "bin/turnhall"], PYTHONPATH="")
    with site.serving():
        front = site.get("/")
        assert "The long way round" in front
        for path in re.findall(r'(?:href|src)="(/static/[^"]+)"', front):
            assert site.get(path), path


def test_play_exits_one_on_a_wrong_expectation_and_leaves_the_site_alone(tmp_path):
    site, wrong = Site(tmp_path), tmp_path / "wrong.yaml"
    wrong.write_text(SCENARIO.read_text().replace("influence: 88", "influence: 89"))
    assert site.run("play", SCENARIO).returncode == 0
    done = site.run("play", wrong, SCENARIO)
    assert done.returncode == 1
    assert (
        "wrong.yaml: step 19 (as: ada): creators.ada.influence: expected 89, found 88"
        in done.stderr
    )
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("env", "options", "complaint"),
    [
        ({"TURNHALL_URL": "games.example.org"}, [], "TURNHALL_URL must look like"),
        ({}, ["--host", "0.0.0.0"], "Set TURNHALL_URL"),
        ({}, ["--only", "worker"], "needs REDIS_URL"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(tmp_path, env, options, complaint):
    done = Site(tmp_path, **env).run("serve", *options)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert complaint in line


def test_a_public_address_is_used_in_links_and_closes_sign_up(tmp_path):
    site = Site(tmp_path, TURNHALL_URL=" https://Games.example.org:443/ ")
    with site.serving("--host", "127.0.0.1") as log:
        assert "https://games.example.org/setup/" in log.read_text()
        assert "by invitation" in site.get("/accounts/signup/")


@pytest.fixture
def empty_postgres():
    server, name = os.environ["TEST_DATABASE_URL"], f"test_turnhall_{uuid.uuid4().hex}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name}")
        yield urlsplit(server)._replace(path=f"/{name}").geturl()
        admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.redis
def test_separate_processes_post_a_turn_through_redis(tmp_path, empty_postgres):
    site = Site(tmp_path, DATABASE_URL=empty_postgres, REDIS_URL=os.environ["TEST_REDIS_URL"])
    with site.serving("--only", "web"), site.serving("--only", "worker"):
        game = site.game_about_to_post()
        assert "Sarn gathers" not in site.get(game)
        with site.serving("--only", "beat"):
            eventually(lambda: "Sarn gathers" in site.get(game))
