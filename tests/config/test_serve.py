import re
import stat
import subprocess
import sys
import sysconfig
import zipfile

import pytest

from tests.support.site import ROOT, Site, eventually

SCENARIO = ROOT / "tests/aglaia_crafting/first-landfall.yaml"


def setup_path(log):
    return re.search(r"http://127.0.0.1:\d+(/setup/\S+)", log.read_text())[1]


@pytest.mark.installed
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


@pytest.mark.installed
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


@pytest.mark.installed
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
        ({"DATABASE_URL": "mysql://a:hunter2@b/c"}, [], "DATABASE_URL must look like"),
        ({"REDIS_URL": "localhost:6379"}, [], "REDIS_URL must look like"),
        ({"EMAIL_URL": "smtp://a:hunter2@host:x"}, [], "EMAIL_URL must look like"),
        ({"TURNHALL_MAIL_FROM": "Turnhall"}, [], "TURNHALL_MAIL_FROM must look like"),
        ({"TURNHALL_SECRET_KEY": "hunter2"}, [], "needs 50 random characters"),
        ({"TURNHALL_URL": "https://a.example", "TURNHALL_PROXIES": "0"}, [], "1 to 9"),
        ({"TURNHALL_DATADIR": "x"}, [], "Did you mean TURNHALL_DATA_DIR?"),
    ],
)
def test_a_wrong_setting_stops_the_start_with_one_line(tmp_path, env, options, complaint):
    done = Site(tmp_path, **env).run("serve", *options)
    assert done.returncode == 1
    (line,) = done.stderr.splitlines()
    assert complaint in line
    assert "hunter2" not in line


@pytest.mark.installed
def test_a_public_address_is_used_in_links_and_brings_safe_defaults(tmp_path):
    built = {"TURNHALL_STATIC_DIR": str(tmp_path / "static")}
    site = Site(tmp_path, TURNHALL_URL=" https://Games.example.org:443/ ", **built)
    assert "no issues (2 silenced)" in site.run("check", "--deploy").stdout
    assert "Run `turnhall collectstatic`" in site.run("serve").stderr
    site.run("collectstatic", "--no-input")
    with site.serving("--host", "127.0.0.1") as log:
        assert "https://games.example.org/setup/" in log.read_text()
        page = site.get("/accounts/signup/")
        assert "by invitation" in page
        assert site.get(re.search(r"/static/base\.\w{12}\.css", page)[0])
