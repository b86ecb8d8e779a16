"""What the Dockerfile and compose.yaml describe, built in a folder and run without a container."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys

from ruamel.yaml import YAML

from tests.support.site import ROOT

# Root hands over to nobody, who may not be able to reach the Python that runs the tests.
AS_USER = {"user": 65534, "group": 65534, "extra_groups": []} if os.getuid() == 0 else {}
PYTHON = "/usr/bin/python3" if AS_USER else sys.executable


def hand_over(path):
    os.chown(path, AS_USER.get("user", -1), AS_USER.get("group", -1))
    return path


class Image:
    def __init__(self, root):
        self.root, self.env = root, {"PATH": f"{root}/env/bin:/usr/bin:/bin"}
        subprocess.run([PYTHON, "-m", "venv", "--without-pip", root / "env"], check=True)
        text = (ROOT / "Dockerfile").read_text().replace("\\\n", " ")
        for word, rest in re.findall(r"^([A-Z]+) (.*)", text, re.M):
            getattr(self, f"_{word.lower()}")(
                re.sub(r"(?<![\w/:])/(?=src|srv|data)", f"{root}/", rest)
            )

    def _from(self, rest):
        version = subprocess.check_output([PYTHON, "--version"], text=True)
        assert tuple(map(int, version.split()[1].split(".")[:2])) >= (3, 11), (rest, version)

    def _env(self, rest):
        self.env |= dict(pair.split("=", 1) for pair in shlex.split(rest))

    def _copy(self, rest):
        source, target = rest.split()
        os.makedirs(target, exist_ok=True)
        kept = re.findall(r"^!(.*)", (ROOT / ".dockerignore").read_text(), re.M)
        for name in kept if source == "." else [source]:
            if (ROOT / name).is_dir():
                shutil.copytree(ROOT / name, f"{target}/{name}")
            else:
                shutil.copy(ROOT / name, target)

    def _run(self, rest):
        if not rest.startswith("useradd"):
            pip = f'pip() {{ {sys.executable} -m pip --python {self.root}/env/bin/python "$@"; }}'
            env = {k: v for k, v in os.environ.items() if not re.match("TURNHALL|DATABASE|DJ", k)}
            done = subprocess.run(
                f"{pip}; {rest}", shell=True, cwd=self.root, env=env | self.env, capture_output=True
            )
            assert done.returncode == 0, done.stderr.decode()

    def _user(self, rest):
        assert rest != "root"

    def _workdir(self, rest):
        self.workdir = self.root / rest
        self.workdir.mkdir()
        hand_over(self.workdir)

    def _healthcheck(self, rest):
        self.healthcheck = json.loads(rest.partition("CMD")[2])

    def _cmd(self, rest):
        self.cmd = json.loads(rest)

    _volume = _expose = lambda self, rest: None


def service(name, dotenv):
    """One of compose.yaml's, with its variables filled in as from a `.env` file."""

    def filled(found):
        assert found[2] == "-" or found[1] in dotenv, found[3]
        return dotenv.get(found[1], found[3])

    described = YAML(typ="safe").load(ROOT / "compose.yaml")["services"][name]
    env = {
        key: re.sub(r"\$\{(\w+):([-?])(.*?)}", filled, value)
        for key, value in described.get("environment", {}).items()
    }
    return described | {"environment": env}
